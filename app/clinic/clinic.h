#pragma once

#include "app/clinic/gate.h"
#include "app/clinic/problems.h"
#include "app/server/room.h"
#include "workflow/programme/reception.h"

namespace saccade {

/// A request that has been admitted.
struct Call {
  const Request& request;
  Fields fields;
  std::optional<Account> account;
};

/// What the requests to `serve` share. The grading room is part of it.
struct Clinic {
  Clinic(const std::filesystem::path& study, const Context& context, const std::string& service,
         const AccessCheck& site, Reception& photographs, Problems& log, bool new_lead);

  /// As HttpServer::Guard.
  [[nodiscard]] bool admit(const Request& request);
  [[nodiscard]] Response answer(const Request& request);

  /// Logs it, unless the same was logged in the last few minutes.
  void note_access(const std::string& account, std::string_view act, std::int64_t case_number);

  const AccessCheck& access;
  Reception& reception;
  Problems& problems;
  Gate gate;
  /// Two connections, so that a patient in the chair never waits for a summary.
  InTurn<Store> desk;
  InTurn<Store> office;
  InTurn<Worker> printer;
  Rooms rooms;
  std::map<std::string, std::time_t> noted;  ///< Only while holding `desk`.
};

// The routes, which clinic.cpp lists.
namespace clinic_route {

// people.cpp
Response session(Clinic& clinic, const Call& call);
Response set_up(Clinic& clinic, const Call& call);
Response log_in(Clinic& clinic, const Call& call);
Response log_out(Clinic& clinic, const Call& call);
Response change_password(Clinic& clinic, const Call& call);
Response accounts(Clinic& clinic, const Call& call);
Response put_account(Clinic& clinic, const Call& call);
// visits.cpp
Response upload(Clinic& clinic, const Call& call);
Response arrivals(Clinic& clinic, const Call& call);
Response queue(Clinic& clinic, const Call& call);
Response search(Clinic& clinic, const Call& call);
Response visit(Clinic& clinic, const Call& call);
Response excuse(Clinic& clinic, const Call& call);
Response result(Clinic& clinic, const Call& call);
Response page_of_result(Clinic& clinic, const Call& call);
// oversight.cpp
Response summary(Clinic& clinic, const Call& call);
Response summary_table(Clinic& clinic, const Call& call);
Response access_table(Clinic& clinic, const Call& call);

}  // namespace clinic_route

}  // namespace saccade
