#include <saccade/saccade.h>

#include <iostream>

int main(int /*argc*/, char** argv) {
  for (const saccade::Result& exam : saccade::screen({argv[1]}))
    std::cout << exam.id << ": " << exam.reason << '\n';
}
