// The whole Embind surface. A request's arguments and answer cross as bytes through three buffers, since
// Embind copies a string one character at a time.
#include <emscripten/bind.h>

#include <functional>
#include <new>
#include <optional>

#include "aggroscope/scenario/json.hpp"
#include "lint.hpp"
#include "recording.hpp"

namespace aggroscope::wasm {
namespace {

std::string input;
std::string attachment;
std::string output;

emscripten::val viewOf(const std::string& bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

/// Null if there is no room. The old bytes are freed, so that one large file is not held for ever.
emscripten::val makeRoom(std::string& buffer, std::size_t size) {
  try {
    std::string(size, '\0').swap(buffer);
    return viewOf(buffer);
  } catch (const std::exception&) {
    return emscripten::val::null();
  }
}

struct Failure {
  std::string message;
  std::vector<ProblemView> problems{};
};

sim::Type describe(sim::Tag<Failure> /*tag*/) {
  return sim::record<Failure>(
      "RequestFailure", {{&Failure::message, "message"},
                         {&Failure::problems, "problems", "There are none unless the input was at fault."}});
}

Failure currentFailure() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return {refusal.what(), viewsOf(refusal.problems)};
  } catch (const Error& error) {
    return {error.what(), viewsOf({{.message = error.what()}})};
  } catch (const std::bad_alloc&) {
    return {"The simulation ran out of memory."};
  } catch (const std::exception& error) {
    return {error.what()};
  } catch (...) {
    return {"The simulation failed."};
  }
}

/// An exception that left through Embind would reach JavaScript without its message.
bool respond(const std::string& name, const std::function<Answer(const Request&)>& answer) {
  try {
    output = answer({name, accept(scenario::parseJson(input)), attachment}).bytes;
    return true;
  } catch (...) {
    output = scenario::toJson(sim::toView(currentFailure()));
    return false;
  }
}

/// Its first request opens the session.
template <class Opened>
class SessionHandle {
 public:
  static void bind(const char* name) {
    emscripten::class_<SessionHandle>(name).constructor().function("answer", &SessionHandle::answer);
  }

  bool answer(const std::string& name) {
    return respond(name, [this](const Request& request) {
      if (session_) return session_->answer(request);
      session_.emplace(request);
      return Answer();
    });
  }

 private:
  std::optional<Opened> session_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(aggroscope) {
  emscripten::function(
      "input", +[](std::size_t size) { return makeRoom(input, size); });
  emscripten::function(
      "attachment", +[](std::size_t size) { return makeRoom(attachment, size); });
  emscripten::function(
      "output", +[] { return viewOf(output); });
  emscripten::function(
      "answer", +[](const std::string& name) { return respond(name, Requests<>::answer); });
  SessionHandle<Session>::bind("Session");
  SessionHandle<RecordingSession>::bind("Recording");
}

}  // namespace aggroscope::wasm
