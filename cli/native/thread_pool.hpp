#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "aggroscope/cli/worker_pool.hpp"

namespace aggroscope::cli {

std::unique_ptr<WorkerPool> makeThreadPool(std::string job, std::int32_t tasks);

/// A thread cannot be ended from outside, so an abandoned one may still be running. The program must then
/// exit without destroying its static objects.
bool hasAbandonedWorkers();

}  // namespace aggroscope::cli
