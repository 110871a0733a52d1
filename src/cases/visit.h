#pragma once

#include <array>
#include <string>
#include <string_view>

namespace saccade {

/// Whose exam it is, and when and where it was taken. Whatever is not known is empty.
struct Visit {
  std::string patient;  ///< As in Tags.
  std::string date;     ///< "2026-01-31", or as it was typed if that is ambiguous.
  std::string site;
  std::string camera;
  std::string accession;
  // These go only into a result for the record.
  std::string name;
  std::string birth_date;
  std::string sex;
  std::string study_uid;

  /// Keeps what it has.
  void fill_from(const Visit& other);
  bool operator==(const Visit&) const = default;
};

struct VisitField {
  const char* name;
  std::string Visit::*value;
};
constexpr std::array<VisitField, 9> kVisitFields{{{"patient", &Visit::patient},
                                                  {"date", &Visit::date},
                                                  {"site", &Visit::site},
                                                  {"camera", &Visit::camera},
                                                  {"accession", &Visit::accession},
                                                  {"name", &Visit::name},
                                                  {"birth_date", &Visit::birth_date},
                                                  {"sex", &Visit::sex},
                                                  {"study_uid", &Visit::study_uid}}};
/// So many of the first stand in scores.csv.
constexpr std::size_t kListedVisitFields = 5;

inline void Visit::fill_from(const Visit& other) {
  for (const auto& [column, value] : kVisitFields) {
    if ((this->*value).empty()) this->*value = other.*value;
  }
}

}  // namespace saccade
