#include "train/data.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "base/csv_reader.h"
#include "extract/retina/detectors/flat.h"
#include "extract/retina/detectors/maps.h"
#include "media/decode/photograph.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

Photograph read_named(const fs::path& path, ReadOptions options = {}) {
  try {
    return read_photograph(path, options);
  } catch (const Error& fault) {
    throw Error("{}: {}.", path.string(), fault.what());
  }
}

/// A source, with the means to bring its annotations into working pixels.
class Loaded {
 public:
  explicit Loaded(const fs::path& path) {
    const Photograph photograph = read_named(path);
    const std::optional<Retina> retina = normalise(photograph.pixels);
    if (!retina) throw Error("{}: no field of view.", path.string());
    source.name = path.stem();
    source.retina = *retina;
    resized(flatten(*retina).coarse, kSide).convertTo(source.extended, CV_8U);
    retina->colour.copyTo(source.extended, retina->inside);
    own_size_ = photograph.own_size;
    from_own_ = inverted(chained(retina->to_picture, scaling_between(photograph.pixels.size(), own_size_)));
  }

  [[nodiscard]] cv::Point2f place(cv::Point2f own) const { return from_own_ * own; }

  /// The share of each working pixel that the mask covers.
  [[nodiscard]] cv::Mat1f cover(const fs::path& path) const {
    cv::Mat1f mask, fine;
    cv::Mat bytes;
    cv::extractChannel(read_named(path).pixels, bytes, 0);
    bytes.convertTo(mask, CV_32F, 1.0 / 255);
    const cv::Matx23f to_working = chained(scaling_between(mask.size(), own_size_), from_own_);
    cv::warpAffine(mask, fine, chained(to_working, scaling_between({1, 1}, {2, 2})), {2 * kSide, 2 * kSide});
    return resized(fine, kSide);
  }

  DataSet source;

 private:
  cv::Size own_size_;
  cv::Matx23f from_own_;
};

template <typename Item, typename Load>
std::vector<DataSet> load_all(const std::vector<Item>& items, Load load) {
  std::vector<DataSet> sources(items.size());
  tbb::parallel_for(std::size_t{0}, items.size(), [&](std::size_t i) { sources[i] = load(items[i]); });
  return sources;
}

std::vector<CsvRow> rows_of(const CsvReader& table) {
  std::vector<CsvRow> rows;
  table.for_each_row([&](const CsvRow& row) { rows.push_back(row); });
  return rows;
}

void load_lesions(const fs::path& folder, TrainingData& data) {
  std::vector<fs::path> photos(fs::directory_iterator(folder / "photos"), {});
  std::ranges::sort(photos);
  data.with_lesions = load_all(
      photos, [&](const fs::path& photo) { return load_photograph(photo, folder / "masks" / photo.stem()); });
}

void load_hrf(const fs::path& folder, TrainingData& data) {
  const CsvReader table(folder / "exams.csv", {"image"});
  const std::vector<CsvRow> rows = rows_of(table);
  const std::vector<DataSet> sources = load_all(rows, [&](const CsvRow& row) {
    Loaded loaded(folder / row[table.required_column("image")]);
    const fs::path mask = folder / "vessels" / (loaded.source.name + ".png");
    if (fs::exists(mask)) loaded.source.vessels = loaded.cover(mask);
    return loaded.source;
  });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!sources[i].vessels.empty()) data.with_vessels.push_back(sources[i]);
    const bool healthy = rows[i][table.required_column("label")] == "0";
    (healthy ? data.healthy : data.unmasked).push_back(sources[i]);
    // They are few, but the only second camera, so they count twice.
    if (healthy && !is_held_out_of_hrf(std::stoi(sources[i].name)))
      data.hosts.insert(data.hosts.end(), 2, sources[i]);
  }
}

void load_graded(const fs::path& folder, TrainingData& data) {
  const CsvReader marks(folder / "landmarks.csv", {"image"});
  std::map<std::string, CsvRow> landmarks;
  for (const CsvRow& row : rows_of(marks)) landmarks[row[marks.required_column("image")]] = row;
  const auto point = [&](const CsvRow& row, const std::string& name) {
    return cv::Point2f(std::stof(row[marks.required_column(name + "_x")]),
                       std::stof(row[marks.required_column(name + "_y")]));
  };

  const CsvReader table(folder / "exams.csv", {"image"});
  const std::vector<CsvRow> rows = rows_of(table);
  const std::vector<DataSet> sources = load_all(rows, [&](const CsvRow& row) {
    const std::string& image = row[table.required_column("image")];
    Loaded loaded(folder / image);
    loaded.source.grade = std::stoi(row[table.required_column("grade")]);
    loaded.source.disc = loaded.place(point(landmarks.at(image), "disc"));
    loaded.source.fovea = loaded.place(point(landmarks.at(image), "fovea"));
    return loaded.source;
  });
  int healthy_before = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int grade = sources[i].grade.value();
    const bool has_masks = rows[i][table.required_column("in_lesion_train")] == "1";
    const bool trains = trains_detectors(has_masks, grade, healthy_before);
    (trains ? data.with_landmarks : data.exams).push_back(sources[i]);
    if (trains && !has_masks) {
      data.healthy.push_back(sources[i]);
      data.hosts.push_back(sources[i]);
    }
    healthy_before += grade == 0 ? 1 : 0;
  }
  const std::set<std::string> held_out = held_out_eyes(folder);
  for (const DataSet& source : data.exams) {
    if (!held_out.contains(source.name)) (source.grade == 0 ? data.hosts : data.unmasked).push_back(source);
  }
}

}  // namespace

std::set<std::string> held_out_eyes(const fs::path& graded_folder) {
  const CsvReader table(graded_folder / "exams.csv", {"image"});
  std::set<std::string> names;
  int healthy_before = 0;
  std::array<int, 2> alike_before{};
  table.for_each_row([&](const CsvRow& row) {
    const int grade = std::stoi(row[table.required_column("grade")]);
    if (!trains_detectors(row[table.required_column("in_lesion_train")] == "1", grade, healthy_before) &&
        is_held_out(grade, alike_before[grade == 0 ? 0 : 1]++))
      names.insert(fs::path(row[table.required_column("image")]).stem());
    healthy_before += grade == 0 ? 1 : 0;
  });
  return names;
}

void DataSet::mark_lesions(LesionKind kind, const cv::Mat1b& sharp_mask, const cv::Mat1b& diffuse_mask) {
  cv::distanceTransform(~(sharp_mask | diffuse_mask), lesion_gap[kind], cv::DIST_L2, cv::DIST_MASK_5);
  cv::dilate(diffuse_mask, diffuse[kind], cv::Mat1b::ones(5, 5));
}

DataSet load_photograph(const fs::path& photo, const std::string& masks) {
  Loaded loaded(photo);
  if (masks.empty()) return loaded.source;
  const std::array<std::array<const char*, 2>, 2> parts{{{"_MA.png", "_HE.png"}, {"_EX.png", "_SE.png"}}};
  for (const LesionKind kind : kLesionKinds) {
    const auto mask_of = [&](const char* part) -> cv::Mat1b {
      return fs::exists(masks + part) ? loaded.cover(masks + part) >= 0.25F : cv::Mat1b::zeros(kSide, kSide);
    };
    loaded.source.mark_lesions(kind, mask_of(parts[kind][0]), mask_of(parts[kind][1]));
  }
  return loaded.source;
}

TrainingData load_training_data(const fs::path& folder) {
  TrainingData data;
  load_hrf(folder / "hrf", data);
  load_lesions(folder / "idrid-lesions/train", data);
  load_graded(folder / "idrid-graded", data);
  return data;
}

}  // namespace saccade
