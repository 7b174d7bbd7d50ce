#pragma once

#include <filesystem>

#include "aggroscope/cli/platform.hpp"
#include "watchdog.hpp"

namespace aggroscope::cli {

std::string toUtf8(const std::filesystem::path& path);

/// The machine's own files and streams, through the standard library.
class NativePlatform final : public Platform {
 public:
  explicit NativePlatform(Watchdog& watchdog) : watchdog_(watchdog) {}

  PathKind kindOf(const std::string& path) override;
  std::vector<std::string> listFolder(const std::string& path) override;
  std::string realPath(const std::string& path) override;
  std::string readFile(const std::string& path, std::size_t maxBytes) override;
  void replaceFile(const std::string& path, std::string_view bytes) override;
  void appendToFile(const std::string& path, std::string_view bytes) override;

  std::string readStandardInput(std::size_t maxBytes) override;
  void streamFile(const std::string& path, const std::function<void(std::string_view)>& take) override;
  void print(std::string_view text) override;
  void printError(std::string_view text) override;
  bool showsColour() override;
  bool showsProgress() override;

  int coreCount() override;
  std::unique_ptr<WorkerPool> makeWorkerPool(std::string job, std::int32_t tasks) override;

  double now() override;
  void watch(double seconds) override { watchdog_.watch(seconds); }
  void progress() override { watchdog_.progress(); }
  void keepCheckpoint(std::string checkpoint) override { watchdog_.keepCheckpoint(std::move(checkpoint)); }

 private:
  Watchdog& watchdog_;
};

}  // namespace aggroscope::cli
