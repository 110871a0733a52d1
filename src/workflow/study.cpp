#include "workflow/study.h"

#include <pwd.h>
#include <unistd.h>

#include "base/text.h"
#include "extract/catalogue.h"
#include "study/removal.h"
#include "workflow/advice.h"
#include "workflow/encoders.h"
#include "workflow/renew_features.h"

namespace saccade {

std::unique_ptr<Store> open_study(const std::filesystem::path& path, const Context& context,
                                  IfMissing if_missing) {
  auto store = std::make_unique<Store>(path, extractor_catalogue(), if_missing);
  if (store->was_upgraded())
    context.observer.notice(
        {"upgrade", fmt::format("{} is now of this version's format, which earlier versions cannot open.",
                                path.string())});
  store->sweep();  // if a removal was cut off; on a full disk that waits for another time
  try {
    renew_features(*store, context);
  } catch (const Error& fault) {
    context.observer.notice(
        {"outdated", fault.what()});  // the grades can still be exported, and "add" and "set" can mend this
  }
  return store;
}

void remove(Store& store, std::span<const std::string> cases, Observer& observer) {
  observer.step(
      fmt::format("Erased {}, with every grade and model that held a trace. Models in use were fitted again.",
                  counted(remove_cases(store, cases), "case")));
  observer.step(exists(store.media.kept_folder())
                    ? "The study's own copies of their photographs were deleted. The originals, backups and "
                      "earlier exports were not touched."
                    : "Photographs, videos, copies of the study and earlier exports were not touched.");
  tell_where_it_stands(store, observer);
}

std::string grader_name(const std::string& given) {
  if (!given.empty()) return given;
  const passwd* account = getpwuid(geteuid());
  return account != nullptr ? account->pw_name : fmt::format("user {}", geteuid());
}

void choose_encoder(Store& store, const Encoder& encoder) {
  if (encoder.name.empty()) return;
  store.write([&] {
    if (std::optional<Profile> own = store.profile()) require_encoder(encoder, *own, store.path().string());
    store.set_encoder(encoder);
  });
}

void tell_where_it_stands(Store& store, Observer& observer) {
  store.for_each_finding([&] {
    const StudyStatus status = status_of(store);
    if (!status.fault.empty()) return observer.notice({"outdated", advice_on(status).words});
    if (status.models.empty()) return;
    observer.step((status.finding.empty() ? "" : status.finding + ": ") + model_in_words(status));
    observer.step(advice_on(status).words);
  });
}

}  // namespace saccade
