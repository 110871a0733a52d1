#pragma once

#include <cstdint>

namespace saccade {

/// Any change to what is stored raises this, and comes with a migration.
constexpr std::uint32_t kStudyFormat = 1;

constexpr const char* kStudySchema = R"sql(
CREATE TABLE study (
  extractor TEXT,                      -- set by the first case
  pinned INTEGER,                      -- a model's number
  reserve_seed INTEGER,                -- the seed that drew the reserve
  stale INTEGER NOT NULL DEFAULT 0,    -- 1: the latest model lacks some grades; 2: choose its settings anew too
  unswept INTEGER NOT NULL DEFAULT 0   -- removals since the file was last rewritten
);
INSERT INTO study DEFAULT VALUES;

CREATE TABLE columns (position INTEGER PRIMARY KEY, name TEXT NOT NULL);

-- The last row holds. An empty learner or strategy is the default, and so is a cost, gamma or size of 0.
CREATE TABLE settings (
  number INTEGER PRIMARY KEY, learner TEXT NOT NULL, strategy TEXT NOT NULL, scaling INTEGER NOT NULL,
  sensitivity REAL NOT NULL, seed INTEGER NOT NULL, detectors TEXT NOT NULL, line INTEGER NOT NULL,
  audit_share REAL NOT NULL, cost REAL NOT NULL, gamma REAL NOT NULL, linear INTEGER NOT NULL,
  balanced INTEGER NOT NULL, bootstraps INTEGER NOT NULL, bootstrap_size INTEGER NOT NULL
);

CREATE TABLE cases (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id_hash INTEGER NOT NULL,
  reserved INTEGER NOT NULL,
  status INTEGER NOT NULL,             -- 0 ok, 1 ungradable, 2 unreadable
  analysed INTEGER NOT NULL,           -- it has features
  id TEXT NOT NULL UNIQUE,
  patient TEXT NOT NULL,               -- the group that it came with
  group_name TEXT NOT NULL,            -- that, or the group that a repeated picture joined it to
  trouble TEXT NOT NULL
);
CREATE INDEX cases_by_group ON cases (group_name);
CREATE INDEX joined_patients ON cases (patient) WHERE patient <> group_name;

CREATE TABLE features (
  case_number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  floats BLOB NOT NULL                 -- little-endian float32; NaN where a value is missing
);

CREATE TABLE photos (
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE, position INTEGER NOT NULL,
  path TEXT NOT NULL, name TEXT NOT NULL, eye INTEGER NOT NULL, file_hash TEXT NOT NULL,
  pixel_hash INTEGER NOT NULL,         -- 0 if it could not be read
  shows_retina INTEGER NOT NULL,
  extractor TEXT NOT NULL, analysis BLOB NOT NULL,
  PRIMARY KEY (case_number, position)
);
CREATE INDEX photos_by_file ON photos (file_hash);
CREATE INDEX photos_by_pixels ON photos (pixel_hash);

CREATE TABLE videos (
  name TEXT PRIMARY KEY,               -- its frames are the cases NAME#0, NAME#1, ...
  path TEXT NOT NULL, file_hash TEXT NOT NULL, group_name TEXT NOT NULL,
  frames INTEGER                       -- if it was read whole, to its end
);

-- What was asked for and is not graded yet.
CREATE TABLE queries (
  case_number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE, strategy TEXT NOT NULL,
  model INTEGER NOT NULL
);

-- A case's last grade holds. It allows the levels from least to most.
CREATE TABLE grades (
  number INTEGER PRIMARY KEY AUTOINCREMENT, case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  batch INTEGER NOT NULL, least INTEGER NOT NULL, most INTEGER NOT NULL, is_label INTEGER NOT NULL,
  grader TEXT NOT NULL, time TEXT NOT NULL, strategy TEXT NOT NULL, model TEXT NOT NULL
);
CREATE INDEX grades_by_case ON grades (case_number);
CREATE TRIGGER grades_are_a_log BEFORE UPDATE ON grades BEGIN SELECT RAISE(ABORT, 'grades are never changed'); END;

-- The first six columns are enough to fit a model again. The others are emptied if it saw a removed case.
CREATE TABLE models (
  number INTEGER PRIMARY KEY, time TEXT NOT NULL, settings INTEGER NOT NULL REFERENCES settings,
  extractor TEXT NOT NULL, last_case INTEGER NOT NULL, last_grade INTEGER NOT NULL,
  hash TEXT, threshold REAL, provisional INTEGER, normal INTEGER, suspect INTEGER, stage INTEGER, gain REAL,
  facts TEXT,                          -- JSON
  tuning BLOB,                         -- the settings that stay put and the learner's state; of the latest only
  model BLOB
);
)sql";

}  // namespace saccade
