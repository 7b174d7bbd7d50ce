#pragma once

#include <emscripten/val.h>

#include <memory>

#include "aggroscope/cli/worker_pool.hpp"

namespace aggroscope::cli {

/// Wraps a `WorkerPool` of worker-pool.ts.
std::unique_ptr<WorkerPool> makeNodePool(emscripten::val pool);

}  // namespace aggroscope::cli
