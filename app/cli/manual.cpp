#include "app/cli/manual.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Formatter.hpp>

namespace saccade {
namespace {

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

/// CLI11 writes them into the name of the type: "TEXT:{any,moderate}".
std::vector<std::string> choices_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  const std::size_t open = type.find('{');
  std::vector<std::string> choices;
  std::istringstream list(open == std::string::npos ? "" : type.substr(open + 1, type.find('}') - open - 1));
  for (std::string choice; std::getline(list, choice, ',');) choices.push_back(choice);
  return choices;
}

std::string roff(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == ',' ? ",\\:" : std::string(1, c);
  return escaped;
}

std::string describe(const CLI::App& command, const std::string& name) {
  std::string usage, options;
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    if (option->get_positional())
      usage += " " + option->get_name() + (option->get_items_expected_max() > 1 ? "..." : "");
    const std::string type = option->get_type_name();
    const bool takes_value = !option->get_positional() && option->get_items_expected_max() > 0;
    const std::string value = !takes_value                  ? ""
                              : choices_of(*option).empty() ? type.substr(0, type.find(':'))
                                                            : type.substr(type.find('{'));
    const std::string usual = option->get_default_str();
    options += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n\\&{}{}{}\n", roff(option->get_name(false, true)),
                           roff(value), roff(option->get_description()),
                           usual.empty() ? "" : roff(" (default: " + usual + ")"),
                           takes_value && option->get_required() ? " (required)" : "");
  }
  std::string text = fmt::format(".SS {}{}\n{}.\n{}", name, usage, roff(command.get_description()), options);
  for (const CLI::App* inner : commands_of(command)) text += describe(*inner, name + " " + inner->get_name());
  return text;
}

}  // namespace

std::string man_page(const CLI::App& app) {
  std::string commands;
  for (const CLI::App* command : commands_of(app))
    commands += describe(*command, "saccade " + command->get_name());
  return fmt::format(R"(.TH SACCADE 1 "" "Saccade {}" "User Commands"
.SH NAME
saccade \- computer\-aided screening that learns from few grades
.SH SYNOPSIS
.B saccade
.IR COMMAND " [" OPTION "...] [" ARGUMENT ...]
.br
.BR saccade " " \-\-help " | " \-\-version
.SH DESCRIPTION
{}
{}
.SH COMMANDS
{}.SH EXIT STATUS
0 if it was done; 1 if it was done but some inputs were unreadable; 2 if nothing was done.
.SH SEE ALSO
The manual, in share/doc/saccade under the same prefix as the program.
)",
                     SACCADE_VERSION, app.get_description(), app.get_footer(), commands);
}

std::vector<std::string> completions(const CLI::App& app, std::span<const std::string> words) {
  if (words.empty()) return {};
  const CLI::App* command = &app;
  for (const std::string& word : words.first(words.size() - 1)) {
    for (const CLI::App* inner : commands_of(*command)) command = inner->get_name() == word ? inner : command;
  }
  const std::string before = words.size() > 1 ? words[words.size() - 2] : "";
  const CLI::Option* awaited = before.starts_with('-') ? command->get_option_no_throw(before) : nullptr;
  std::vector<std::string> found;
  if (words.back().starts_with('-')) {
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames()) found.push_back("--" + name);
    }
  } else if (awaited != nullptr) {
    found = choices_of(*awaited);
  } else {
    for (const CLI::App* inner : commands_of(*command)) found.push_back(inner->get_name());
  }
  std::erase_if(found, [&](const std::string& word) { return !word.starts_with(words.back()); });
  return found;
}

}  // namespace saccade
