#pragma once

#include <cstdint>

namespace saccade {

/// Any change to what is stored raises this, and comes with a migration.
constexpr std::uint32_t kStudyFormat = 2;

constexpr const char* kStudySchema = R"sql(
CREATE TABLE study (
  identity TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
  extractor TEXT,                      -- set by the first case
  encoder TEXT NOT NULL DEFAULT '',    -- if one was chosen
  network TEXT NOT NULL DEFAULT '',    -- its file, if it is the user's
  reserve_seed INTEGER,                -- the seed that drew the reserve
  outdatings INTEGER NOT NULL DEFAULT 0, -- how often a question's model was marked stale
  unswept INTEGER NOT NULL DEFAULT 0   -- removals since the file was last rewritten
);
CREATE TABLE columns (position INTEGER PRIMARY KEY, name TEXT NOT NULL);
-- Each has its own grades, queries, audits and models. The first is always there.
CREATE TABLE questions (
  number INTEGER PRIMARY KEY,
  finding TEXT UNIQUE,                 -- unless it is the extractor's own question
  pinned INTEGER,                      -- a model's number
  pinned_threshold REAL,               -- in place of that model's own
  pinned_after INTEGER,                -- the last grade at the time
  restored INTEGER,                    -- it was not the latest model then
  stale INTEGER NOT NULL DEFAULT 0     -- 1: the latest model lacks some grades; 2: choose its settings anew too
);

-- The last row holds. An empty learner or strategy is the default, and so is a cost, gamma or size of 0.
CREATE TABLE settings (
  number INTEGER PRIMARY KEY, learner TEXT NOT NULL, strategy TEXT NOT NULL, scaling INTEGER NOT NULL,
  sensitivity REAL NOT NULL, seed INTEGER NOT NULL, detectors TEXT NOT NULL, refer_at TEXT NOT NULL,
  audit_share REAL NOT NULL, cost REAL NOT NULL, gamma REAL NOT NULL, linear INTEGER NOT NULL,
  balanced INTEGER NOT NULL, bootstraps INTEGER NOT NULL, bootstrap_size INTEGER NOT NULL,
  double_share REAL NOT NULL
);

CREATE TABLE cases (
  number INTEGER PRIMARY KEY AUTOINCREMENT, id_hash INTEGER NOT NULL, reserved INTEGER NOT NULL,
  status INTEGER NOT NULL,             -- 0 ok, 1 ungradable, 2 unreadable
  analysed INTEGER NOT NULL,           -- it has features
  id TEXT NOT NULL UNIQUE,
  own_group TEXT NOT NULL,             -- the group that it came with
  group_name TEXT NOT NULL,            -- that, or the group that a repeated picture joined it to
  trouble TEXT NOT NULL,
  video TEXT, frame INTEGER, seconds REAL
);
CREATE INDEX cases_by_group ON cases (group_name);
CREATE INDEX joined_groups ON cases (own_group) WHERE own_group <> group_name;
CREATE INDEX frames ON cases (video, frame) WHERE video NOT NULL;

-- Each case of stills: whose it is, and when and where it was taken. What is not known is empty.
CREATE TABLE exams (
  case_number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  patient TEXT NOT NULL DEFAULT '', date TEXT NOT NULL DEFAULT '', site TEXT NOT NULL DEFAULT '',
  camera TEXT NOT NULL DEFAULT '', accession TEXT NOT NULL DEFAULT '', name TEXT NOT NULL DEFAULT '',
  birth_date TEXT NOT NULL DEFAULT '', sex TEXT NOT NULL DEFAULT '', study_uid TEXT NOT NULL DEFAULT '',
  excuse TEXT NOT NULL DEFAULT '',     -- why a part was not photographed
  due INTEGER NOT NULL DEFAULT 1,      -- it has changed since its result was last worked out
  -- Of its current result, so that lists need no join.
  result INTEGER, outcome INTEGER, model_outcome INTEGER, decided_by TEXT,
  waits INTEGER NOT NULL DEFAULT 0,    -- 1 for a physician, 2 for a photographer
  retaken INTEGER NOT NULL DEFAULT 0,  -- some result of it asked for a retake
  arrived INTEGER, decided INTEGER     -- Unix times: its first result, and a physician's first decision
);
CREATE INDEX exams_by_patient ON exams (patient COLLATE NOCASE, date);
CREATE INDEX exams_by_accession ON exams (accession COLLATE NOCASE) WHERE accession <> '';
CREATE INDEX exams_by_study ON exams (study_uid) WHERE study_uid <> '';
CREATE INDEX exams_due ON exams (case_number) WHERE due;
CREATE INDEX exams_waiting ON exams (waits, outcome, arrived) WHERE waits > 0;

-- Where each `add` began.
CREATE TABLE arrivals (first_case INTEGER PRIMARY KEY, time TEXT NOT NULL);

CREATE TABLE features (
  case_number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
  floats BLOB NOT NULL                 -- as in packed_row.h; NaN where a value is missing
);

-- A photograph belongs to a case. A video belongs to none: its frames are the cases that bear its name.
CREATE TABLE media (
  name TEXT NOT NULL, path TEXT NOT NULL, file_hash TEXT NOT NULL,
  case_number INTEGER REFERENCES cases ON DELETE CASCADE, position INTEGER, part TEXT,
  pixel_hash INTEGER,                  -- 0 if it could not be read
  extractor TEXT, status INTEGER, reason TEXT, evidence BLOB,
  group_name TEXT, frames INTEGER,     -- of a video; the count, if it was read whole
  UNIQUE (case_number, position)
);
CREATE UNIQUE INDEX videos ON media (name) WHERE case_number IS NULL;
CREATE INDEX media_by_file ON media (file_hash);
CREATE INDEX media_by_pixels ON media (pixel_hash);

-- What was asked for and is not graded yet. A purpose is 0 none, 1 query, 2 audit, 3 second, 4 dispute, 5 review;
-- in grades, 6 says that the part got a photograph.
CREATE TABLE queries (
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  purpose INTEGER NOT NULL, strategy TEXT NOT NULL, model TEXT NOT NULL,
  question INTEGER NOT NULL, PRIMARY KEY (case_number, question)
);

-- A grade allows the levels from least to most.
CREATE TABLE grades (
  number INTEGER PRIMARY KEY AUTOINCREMENT, case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  batch INTEGER NOT NULL, least INTEGER NOT NULL, most INTEGER NOT NULL, is_label INTEGER NOT NULL,
  grader TEXT NOT NULL COLLATE NOCASE, time TEXT NOT NULL,
  purpose INTEGER NOT NULL, strategy TEXT NOT NULL, model TEXT NOT NULL, blinded INTEGER NOT NULL, note TEXT NOT NULL,
  request TEXT,                        -- the grading page's name for the act, so that it counts once
  undoes INTEGER,                      -- if set, this entry only takes that one back
  holds_least INTEGER, holds_most INTEGER, holds_label INTEGER,  -- the case's grade from here on, if it has one
  question INTEGER NOT NULL,
  part TEXT NOT NULL DEFAULT '',       -- empty for the whole case
  older_than INTEGER,                  -- an earlier entry with a later time, which this one therefore leaves standing
  case_parts TEXT,                     -- with a part: all that the case had then, one to a line
  signs INTEGER NOT NULL DEFAULT 0, holds_signs INTEGER  -- Grade::Sign
);
CREATE INDEX asked_grades ON grades (case_number) WHERE purpose <> 0;
CREATE INDEX grades_by_request ON grades (request) WHERE request NOT NULL;
CREATE INDEX undoings ON grades (undoes) WHERE undoes NOT NULL;
CREATE INDEX grades_by_case ON grades (case_number, question);
CREATE TRIGGER grades_make_results_due AFTER INSERT ON grades BEGIN UPDATE exams SET due = 1 WHERE case_number = new.case_number; END;
CREATE TRIGGER grades_are_a_log BEFORE UPDATE ON grades BEGIN SELECT RAISE(ABORT, 'grades are never changed'); END;

-- Who has seen the model's opinion of which case.
CREATE TABLE seen (
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE, grader TEXT NOT NULL COLLATE NOCASE,
  PRIMARY KEY (case_number, grader)
);

-- What the grading page handed to whom. It is held, or skipped, until that Unix time.
CREATE TABLE holds (
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE, grader TEXT NOT NULL,
  purpose INTEGER NOT NULL, strategy TEXT NOT NULL, model TEXT NOT NULL, skipped INTEGER NOT NULL,
  until INTEGER NOT NULL, question INTEGER NOT NULL, PRIMARY KEY (case_number, grader, question)
);
CREATE INDEX holds_by_time ON holds (until);

-- What a grader wrote on the page, and has not yet logged with a grade.
CREATE TABLE notes (
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE, grader TEXT NOT NULL, text TEXT NOT NULL,
  PRIMARY KEY (case_number, grader)
);

-- The last row is the audit that counts.
CREATE TABLE audits (
  number INTEGER NOT NULL, time TEXT NOT NULL, draws INTEGER NOT NULL, last_draw INTEGER NOT NULL,
  question INTEGER NOT NULL, PRIMARY KEY (question, number)
);
CREATE TABLE sample (
  case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE, audit INTEGER NOT NULL,
  last_grade INTEGER NOT NULL,         -- of the whole log, when the case was drawn
  position INTEGER,                    -- if its audit's last draw has it
  draw INTEGER NOT NULL,               -- which of its audit's draws took it; 0 if that is not known
  earlier_position INTEGER,            -- before the last draw, to which cancelling that goes back
  question INTEGER NOT NULL, PRIMARY KEY (case_number, question)
);
-- What a finished audit showed when the next draw came, as JSON. It names no case.
CREATE TABLE validations (number INTEGER PRIMARY KEY, record TEXT NOT NULL, question INTEGER NOT NULL);

-- The first eight columns are enough to fit a model again. The others are emptied if it saw a removed case.
CREATE TABLE models (
  question INTEGER NOT NULL, number INTEGER NOT NULL, time TEXT NOT NULL, settings INTEGER NOT NULL REFERENCES settings,
  extractor TEXT NOT NULL, last_case INTEGER NOT NULL, last_grade INTEGER NOT NULL,
  interim INTEGER NOT NULL,            -- made between two grades on the page, so its weights may be dropped
  hash TEXT, threshold REAL, provisional INTEGER, normal INTEGER, suspect INTEGER, stage INTEGER, gain REAL,
  facts TEXT,                          -- JSON
  PRIMARY KEY (question, number)
);
-- A model file; or with a base, a Zstandard frame whose prefix is that earlier model's file.
CREATE TABLE weights (question INTEGER NOT NULL, number INTEGER NOT NULL, base INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (question, number));
-- The settings that stay put and the learner's state, of each question's latest model.
CREATE TABLE tunings (question INTEGER PRIMARY KEY, number INTEGER NOT NULL, bytes BLOB NOT NULL);

-- Every result that was issued. An exam's last holds.
CREATE TABLE results (
  number INTEGER PRIMARY KEY AUTOINCREMENT, case_number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
  time TEXT NOT NULL, model_hash TEXT NOT NULL, amends INTEGER NOT NULL,
  content TEXT NOT NULL,               -- JSON
  unsent INTEGER NOT NULL DEFAULT 1    -- no outbox has it, and no later result has taken its place
);
CREATE INDEX results_by_case ON results (case_number);
CREATE INDEX unsent_results ON results (number) WHERE unsent;
-- Hashes of the path, size and time of each file of a watched folder that has been dealt with.
CREATE TABLE taken (mark INTEGER PRIMARY KEY);
-- A role is 0 device, 1 photographer, 2 grader, 3 lead. The hash is a password's Argon2id, or a device's token's BLAKE2b.
CREATE TABLE accounts (name TEXT PRIMARY KEY COLLATE NOCASE, role INTEGER NOT NULL, hash TEXT NOT NULL, enabled INTEGER NOT NULL);
CREATE TABLE sessions (hash TEXT PRIMARY KEY, account TEXT NOT NULL COLLATE NOCASE, began INTEGER NOT NULL, used INTEGER NOT NULL);
CREATE TABLE access_log (
  time TEXT NOT NULL, account TEXT NOT NULL, act TEXT NOT NULL, case_number INTEGER REFERENCES cases ON DELETE SET NULL
);
CREATE INDEX accesses ON access_log (case_number) WHERE case_number NOT NULL;
)sql";

}  // namespace saccade
