#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <filesystem>
#include <random>

#include "native/native_platform.hpp"

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

using namespace aggroscope::cli;

namespace {

struct Scratch {
  std::string folder =
      (std::filesystem::temp_directory_path() / ("aggroscope " + std::to_string(std::random_device()())))
          .string();
  Watchdog watchdog;
  NativePlatform platform{watchdog};

  Scratch() { std::filesystem::create_directory(folder); }
  ~Scratch() { std::filesystem::remove_all(folder); }
};

}  // namespace

TEST_CASE_METHOD(Scratch, "Files are replaced whole, and read no further than asked") {
  const std::string path = folder + "/결과.xml";
  platform.replaceFile(path, "a longer text");
  platform.replaceFile(path, "new\r\n");
  CHECK(platform.readFile(path, 100) == "new\r\n");
  CHECK(platform.readFile(path, 2) == "ne");
  CHECK(platform.listFolder(folder) == std::vector<std::string>{"결과.xml"});
  CHECK(platform.kindOf(folder + "/" + std::string(5000, 'a')) == PathKind::Missing);
  CHECK_THROWS_AS(platform.readFile(folder + "/none", 1), FileError);
  CHECK_THROWS_AS(platform.replaceFile(path + "/a", ""), FileError);
  platform.replaceFile(folder + "/reports/a", "");
  CHECK(platform.kindOf(folder + "/reports/a") == PathKind::File);
}

#if __has_include(<sys/resource.h>)
TEST_CASE_METHOD(Scratch, "A write that fails half way leaves the old file and nothing else") {
  const std::string path = folder + "/r.xml";
  platform.replaceFile(path, "old");

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  bool failed = false;
  try {
    platform.replaceFile(path, std::string(100, 'x'));
  } catch (const FileError&) {
    failed = true;
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(failed);
  CHECK(platform.readFile(path, 100) == "old");
  CHECK(platform.listFolder(folder).size() == 1);
}
#endif

TEST_CASE("The watchdog gives the status of finished work, and the checkpoints of stalled work") {
  Watchdog finished;
  finished.finish(2);
  CHECK(finished.wait() == 2);

  Watchdog stalled;
  stalled.keepCheckpoint("done so far");
  stalled.watch(0.001);
  CHECK_FALSE(stalled.wait().has_value());
  CHECK(stalled.takeCheckpoints() == std::vector<std::string>{"done so far"});
}
