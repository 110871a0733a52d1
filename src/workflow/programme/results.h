#pragma once

#include "base/json.h"
#include "study/store/store.h"

namespace saccade {

// The results that a screening programme issues. Each stands until its exam gets a photograph, a grade or an
// excuse, so a new model changes none by itself.

/// Throws Error unless the study is, or may become, one of fundus exams with the default detectors.
void require_fundus_study(Store& store);

/// Works out the results of some exams that have changed, and issues those that differ. Returns whether more
/// are due. With `only`, it takes those.
bool issue_due_results(Store& store, std::span<const std::int64_t> only = {});

/// With the exam's identity and the result's content.
[[nodiscard]] Json json_of(const ExamRecord& exam, const IssuedResult& result);
/// Of its current result, if it has one.
[[nodiscard]] Json json_of(Store& store, const ExamRecord& exam);

}  // namespace saccade
