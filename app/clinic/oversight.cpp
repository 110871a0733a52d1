#include "app/clinic/clinic.h"
#include "base/times.h"
#include "workflow/programme/summary.h"

namespace saccade {

// The lead's view of the programme.
namespace {

Period period_in(const Fields& fields) {
  const auto day = [&](const char* name, const char* otherwise) {
    const std::optional<std::string> date =
        fields.text(name).empty() ? otherwise : plain_date(fields.text(name));
    if (!date) throw Refusal(400, "Write dates as 2026-01-31.");
    return *date;
  };
  const std::string first = day("from", "0000-01-01"), last = day("to", "9999-12-31");
  return {first, last};
}

Cells summary_asked(Clinic& clinic, const Call& call) {
  return clinic.office.with([&](Store& store) { return programme_summary(store, period_in(call.fields)); });
}

}  // namespace

Response clinic_route::summary(Clinic& clinic, const Call& call) {
  return json_response(summary_asked(clinic, call));
}

Response clinic_route::summary_table(Clinic& clinic, const Call& call) {
  return download(csv_text(summary_asked(clinic, call)), "summary.csv");
}

Response clinic_route::access_table(Clinic& clinic, const Call& call) {
  constexpr std::size_t kMostRows = 1'000'000;
  const Cells rows = clinic.office.with(
      [&](Store& store) { return store.accounts.access_log(period_in(call.fields), kMostRows + 1); });
  if (rows.size() > kMostRows + 1)
    throw Refusal(400, "That period has over a million entries. Choose a shorter one.");
  return download(csv_text(rows), "access.csv");
}

}  // namespace saccade
