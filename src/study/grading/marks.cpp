#include "study/grading/marks.h"

#include "base/text.h"
#include "study/grading/grader.h"
#include "study/grading/grades.h"

namespace saccade {

void record_mark(Store& store, const std::string& grader, const MarkedStretch& mark) {
  store.write([&] {
    if (store.grades.has_request(mark.request)) return;
    const std::vector<FrameState> frames = store.media.frame_states(mark.video, mark.first, mark.last);
    if (frames.empty()) throw NoSuchCase("{} has no such frames.", mark.video);
    const GradeRecord entry{
        .grade = mark.grade, .grader = grader, .time = timestamp(), .batch = store.grades.next_batch()};
    const auto is_unseen = [&](const GradeRecord& one) {
      return one.number > mark.saw && !same_grader(one.grader, grader);
    };
    for (const FrameState& frame : frames) {
      if (frame.status == Status::unreadable || (frame.grade && mark.only_ungraded)) continue;
      if (frame.grade && std::ranges::any_of(store.grades.of(frame.case_number), is_unseen))
        throw StaleAct("A colleague has graded frame {} meanwhile. Look again.", frame.number);
      log_grade(store, frame.case_number, entry, mark.request);
    }
    if (!store.groups.is_reserved(frames.front().case_number)) store.models.outdate(Refit::with_new_grades);
  });
}

}  // namespace saccade
