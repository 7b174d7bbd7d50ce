#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/cli/worker_pool.hpp"

namespace aggroscope::cli {

/// The exit statuses. With several scenarios, the highest counts.
enum ExitStatus : int { kPassed = 0, kFailed = 1, kUnusable = 2 };

/// What a platform throws when a file cannot be used. It gives the cause alone: "permission denied".
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class PathKind { Missing, File, Folder };

/// All that the command line needs from the machine, so that one program serves natively and in Node.
/// Paths and text are UTF-8. Paths are joined with `/`, which Windows takes too.
class Platform {
 public:
  virtual ~Platform() = default;

  /// Follows symbolic links. Whatever exists and is not a folder counts as a file.
  virtual PathKind kindOf(const std::string& path) = 0;
  /// The names in a folder, in any order.
  virtual std::vector<std::string> listFolder(const std::string& path) = 0;
  /// The one spelling of a file's path, absolute and with symbolic links followed. The file need not exist.
  /// It is empty for a device or a pipe.
  virtual std::string realPath(const std::string& path) = 0;
  /// The start of a file: all of it, or its first `maxBytes`.
  virtual std::string readFile(const std::string& path, std::size_t maxBytes) = 0;
  /// Writes beside the file and renames, so that a failure leaves the old one. Missing folders are made. A
  /// device or pipe is written to directly.
  virtual void replaceFile(const std::string& path, std::string_view bytes) = 0;
  virtual void appendToFile(const std::string& path, std::string_view bytes) = 0;

  virtual std::string readStandardInput(std::size_t maxBytes) = 0;
  /// Hands over all of a file, or of standard input for `-`. It comes in pieces, so that the file
  /// may be larger than memory.
  virtual void streamFile(const std::string& path, const std::function<void(std::string_view)>& take) = 0;
  /// It never throws, so that the command still writes its files. Once the command has ended, the program
  /// reports output that was lost, unless the reader had closed the pipe.
  virtual void print(std::string_view text) = 0;
  virtual void printError(std::string_view text) = 0;
  /// Whether standard output is a terminal and `NO_COLOR` is not set.
  virtual bool showsColour() = 0;
  /// Whether standard error is a terminal, on which a progress bar can redraw itself.
  virtual bool showsProgress() = 0;

  /// How many threads can run at once; at least 1.
  virtual int coreCount() = 0;
  /// A pool with no workers yet, for the tasks from 0 to `tasks - 1`.
  virtual std::unique_ptr<WorkerPool> makeWorkerPool(std::string job, std::int32_t tasks) = 0;

  /// Seconds from any fixed moment.
  virtual double now() = 0;

  /// Starts the timeout, or with 0 stops it. Some Lua cannot be interrupted, so when that many seconds pass
  /// with no call of `progress`, the platform abandons the thread and calls `runCommandLine` on a new one.
  virtual void watch(double seconds) = 0;
  /// Called at every step, so it must be cheap.
  virtual void progress() = 0;
  /// Keeps a piece of finished work outside the thread, so that the command can go on from it after a
  /// timeout.
  virtual void keepCheckpoint(std::string checkpoint) = 0;
};

/// Runs the command line and gives its exit status. It throws nothing.
/// `args` leaves out the program's name. `checkpoints` is absent at first. After a timeout it holds
/// every checkpoint kept so far, and the command goes on from there.
int runCommandLine(const std::vector<std::string>& args, Platform& platform,
                   const std::optional<std::vector<std::string>>& checkpoints = std::nullopt);

}  // namespace aggroscope::cli
