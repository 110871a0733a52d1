#include "imaging/analyse/study_exams.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "core/hash.h"
#include "core/study/models.h"
#include "imaging/analyse/summary_bytes.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// The same from any working folder.
fs::path lasting(const fs::path& path) {
  std::error_code fault;
  const fs::path found = fs::canonical(path, fault);
  return fault && !path.empty() ? fs::absolute(path) : found;
}

/// An unreadable file is tried again, since the cause may have passed.
void reuse(const StoredPhoto& stored, const std::string& extractor, Photo& photo) {
  if (stored.file_hash != photo.file_hash || stored.extractor != extractor || stored.pixel_hash == 0) return;
  photo.summary = parse_summary(stored.analysis);
  photo.analysed = true;
}

void hash_files(Inputs& inputs) {
  tbb::parallel_for_each(inputs.exams, [](Exam& exam) {
    for (Photo& photo : exam.photos) photo.file_hash = hash_of_file(photo.path);
  });
}

bool is_in_place(const StoredPhoto& photo) {
  std::error_code ignored;
  return fs::exists(photo.path, ignored);
}

bool has_moved_to(const StoredCase& stored, const Exam& exam) {
  return std::ranges::is_permutation(stored.photos, exam.photos, {}, &StoredPhoto::file_hash,
                                     &Photo::file_hash) &&
         std::ranges::none_of(stored.photos, is_in_place);
}

/// Hands `store` the exams that are newly finished, about once a second and at the end.
void analyse_in_steps(std::span<Exam> exams, const PipelineOptions& options, const PhotoObserver& observe,
                      const std::function<void(std::span<const Exam>)>& store) {
  using Clock = std::chrono::steady_clock;
  std::size_t stored = 0;
  Clock::time_point last = Clock::now();
  analyse_exams(exams, options, observe, [&](std::size_t finished) {
    if (finished < exams.size() && Clock::now() - last < std::chrono::seconds(1)) return;
    store(exams.subspan(stored, finished - stored));
    stored = finished;
    last = Clock::now();
  });
}

/// Exams whose ids the study has are analysed and compared first.
void check_ids(Study& study, Inputs& inputs, const PipelineOptions& options, const PhotoObserver& observe) {
  std::vector<Exam*> known;
  study.read([&] {
    for (Exam& exam : inputs.exams) {
      if (case_number(study, exam.record.id)) known.push_back(&exam);
    }
  });
  std::vector<Exam> copies;
  copies.reserve(known.size());
  for (const Exam* exam : known) copies.push_back(*exam);
  analyse_in_steps(copies, options, observe, [&](std::span<const Exam> exams) {
    study.read([&] {
      for (const Exam& exam : exams) {
        const std::optional<StoredCase> stored = find_case(study, exam.record.id);
        if (stored && likeness(*stored, stored_form(exam, "")) == Likeness::other)
          throw id_taken(study, exam.record.id);
      }
    });
  });
  for (std::size_t i = 0; i < known.size(); ++i) known[i]->photos = std::move(copies[i].photos);
}

}  // namespace

StoredCase stored_form(const Exam& exam, const std::string& extractor) {
  StoredCase stored{exam.record, {}};
  for (const Photo& photo : exam.photos) {
    const PhotoSummary& summary = photo.summary;
    stored.photos.push_back({lasting(photo.path), photo.name, static_cast<int>(photo.eye), photo.file_hash,
                             summary.content, summary.evidence.has_value(), extractor, serialise(summary)});
  }
  return stored;
}

std::size_t recognise_photos(Study& study, Inputs& inputs) {
  if (inputs.photo_count() == 0) return 0;
  hash_files(inputs);
  std::unordered_set<std::string> ids;
  for (const Exam& exam : inputs.exams) ids.insert(exam.record.id);
  std::size_t renamed = 0;
  const auto recognise = [&](Exam& exam, const StoredCase& holder) {
    for (Photo& photo : exam.photos) {
      for (const StoredPhoto& stored : holder.photos) reuse(stored, inputs.extractor.name, photo);
    }
    if (exam.named || case_number(study, exam.record.id) || !has_moved_to(holder, exam)) return;
    if (!ids.insert(holder.record.id).second) return;
    exam.record.id = holder.record.id;
    ++renamed;
  };
  study.read([&] {
    for (Exam& exam : inputs.exams) {
      for (const Photo& photo : exam.photos) {
        for (const std::int64_t number : cases_with_file(study, photo.file_hash))
          recognise(exam, load_case(study, number));
      }
    }
  });
  return renamed;
}

void follow_moved_photos(Study& study, Inputs inputs) {
  hash_files(inputs);
  const auto follow = [&](const Photo& photo, StoredCase holder) {
    for (StoredPhoto& stored : holder.photos) {
      if (stored.file_hash == photo.file_hash && hash_of_file(stored.path) != stored.file_hash)
        stored.path = lasting(photo.path);
    }
    store_photos(study, holder);
  };
  study.write([&] {
    for (const Exam& exam : inputs.exams) {
      for (const Photo& photo : exam.photos) {
        for (const std::int64_t number : cases_with_file(study, photo.file_hash))
          follow(photo, load_case(study, number));
      }
    }
  });
}

IntakeCounts add_exams(Study& study, Inputs& inputs, const PipelineOptions& options,
                       const std::string& grader, const PhotoObserver& observe) {
  Intake intake(study, inputs.extractor, inputs.records(), grader);
  const auto store = [&](std::span<const Exam> exams) {
    auto next = exams.begin();
    intake.put([&]() -> std::optional<StoredCase> {
      if (next == exams.end()) return std::nullopt;
      return stored_form(*next++, inputs.extractor.name);
    });
  };
  if (inputs.photo_count() == 0) {
    study.write([&] {  // rows cost little to read again, so they go in whole or not at all
      store(inputs.exams);
      update_model(study);
    });
  } else {
    check_ids(study, inputs, options, observe);
    analyse_in_steps(inputs.exams, options, observe, store);
    update_model(study);
  }
  return intake.counts();
}

std::vector<Exam> exams_to_analyse_again(Study& study, const Extractor& extractor) {
  std::vector<Exam> exams;
  for_each_case(study, [&](const StoredCase& stored) {
    if (stored.photos.empty()) {
      throw Error(
          R"({}: case "{}" came as a row of features, so other detectors cannot see it. Add its photographs first.)",
          study.path().string(), stored.record.id);
    }
    Exam& exam = exams.emplace_back(Exam{{.id = stored.record.id}, {}});
    for (const StoredPhoto& kept : stored.photos) {
      Photo& photo = exam.photos.emplace_back();
      std::tie(photo.path, photo.name, photo.eye, photo.file_hash) =
          std::tuple(kept.path, kept.name, static_cast<Eye>(kept.eye), kept.file_hash);
      reuse(kept, extractor.name, photo);
      if (kept.pixel_hash != 0) continue;
      photo.summary = parse_summary(kept.analysis);  // unreadable to any detectors
      photo.analysed = true;
    }
  });
  tbb::parallel_for_each(exams, [](const Exam& exam) {
    for (const Photo& photo : exam.photos) {
      if (photo.analysed || hash_of_file(photo.path) == photo.file_hash) continue;
      throw Error(
          R"({}: this photograph of case "{}" has moved or changed. Add it again from where it is now.)",
          photo.path.string(), exam.record.id);
    }
  });
  return exams;
}

void analyse_again(Study& study, std::span<Exam> exams, const Extractor& extractor,
                   const PipelineOptions& options, const PhotoObserver& observe) {
  analyse_in_steps(exams, options, observe, [&](std::span<const Exam> finished) {
    study.write([&] {
      for (const Exam& exam : finished) {
        StoredCase stored = stored_form(exam, extractor.name);
        stored.number = case_number(study, exam.record.id).value_or(0);
        if (stored.number != 0) store_photos(study, stored);
      }
    });
  });
}

void replace_features(Study& study, std::span<const Exam> exams, const Extractor& extractor) {
  study.write([&] {
    auto exam = exams.begin();
    for_each_case(study, [&](const StoredCase& stored) {
      exam =
          std::find_if(exam, exams.end(), [&](const Exam& one) { return one.record.id == stored.record.id; });
      if (exam == exams.end())
        throw Error("{}: cases were added meanwhile. Give the command again.", study.path().string());
      store_features(study, {exam->record, {}, stored.number});
    });
    study.store(extractor);
    outdate_model(study, Refit::from_scratch);
  });
}

}  // namespace saccade
