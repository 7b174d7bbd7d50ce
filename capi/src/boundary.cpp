#include "boundary.hpp"

#include <array>
#include <cstdio>
#include <new>

#include "aggroscope/base/error.hpp"

namespace aggroscope::capi {
namespace {

// A fixed buffer, so that running out of memory can be reported too.
thread_local std::array<char, 512> lastError{};

ags_status fail(ags_status status, const char* message) {
  std::snprintf(lastError.data(), lastError.size(), "%s", message);
  return status;
}

}  // namespace

ags_status statusOfException() noexcept {
  try {
    throw;
  } catch (const std::invalid_argument& error) {
    return fail(AGS_INVALID_ARGUMENT, error.what());
  } catch (const Error& error) {
    return fail(AGS_BAD_DATA, error.what());
  } catch (const std::bad_alloc&) {
    return fail(AGS_OUT_OF_MEMORY, "Out of memory.");
  } catch (const std::exception& error) {
    return fail(AGS_INTERNAL_ERROR, error.what());
  } catch (...) {
    return fail(AGS_INTERNAL_ERROR, "A callback threw an exception.");
  }
}

}  // namespace aggroscope::capi

uint32_t ags_api_version(void) { return AGS_API_VERSION; }

const char* ags_last_error(void) { return aggroscope::capi::lastError.data(); }
