#include "zip.hpp"

#include <unzip.h>

#include <algorithm>
#include <memory>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::scenario {
namespace {

constexpr const char* kDamaged = "The zip is damaged or cut short.";

/// The zip's bytes, as the file that minizip reads.
struct MemoryFile {
  std::string_view bytes;
  ZPOS64_T position = 0;

  static MemoryFile& of(void* stream) { return *static_cast<MemoryFile*>(stream); }

  zlib_filefunc64_def functions() {
    return {.zopen64_file = [](void* self, const void*, int) { return self; },
            .zread_file = [](void*, void* stream, void* buffer, uLong size) -> uLong {
              MemoryFile& file = of(stream);
              const std::size_t copied =
                  file.bytes.copy(static_cast<char*>(buffer), size, static_cast<std::size_t>(file.position));
              file.position += copied;
              return static_cast<uLong>(copied);
            },
            .ztell64_file = [](void*, void* stream) { return of(stream).position; },
            .zseek64_file = [](void*, void* stream, ZPOS64_T offset, int origin) -> long {
              MemoryFile& file = of(stream);
              if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += file.position;
              if (origin == ZLIB_FILEFUNC_SEEK_END) offset += file.bytes.size();
              if (offset > file.bytes.size()) return -1;
              file.position = offset;
              return 0;
            },
            .zclose_file = [](void*, void*) { return 0; },
            // minizip asks only after a short read, and would take the missing bytes for zeros.
            .zerror_file = [](void*, void*) { return 1; },
            .opaque = this};
  }
};

/// Its functions throw an `Error` for a zip that cannot be used.
class ZipReader {
 public:
  explicit ZipReader(std::string_view bytes) : file_{bytes} {
    zlib_filefunc64_def functions = file_.functions();
    zip_.reset(unzOpen2_64("", &functions));
  }

  Files readAll() {
    unz_global_info64 whole{};
    if (unzGetGlobalInfo64(zip_.get(), &whole) != UNZ_OK) throw Error(kDamaged);
    if (whole.number_entry > kMaxFolderFiles)
      throw Error(concat("The zip passes the limit of ", kMaxFolderFiles, " files."));
    // When a zip is cut short, the last directory left in it may be that of a zip inside it.
    if (whole.number_entry > 0 && !hasDirectoryAt(unzGetOffset64(zip_.get()))) throw Error(kDamaged);

    Files files;
    for (ZPOS64_T i = 0; i < whole.number_entry; ++i) {
      if (i > 0 && unzGoToNextFile(zip_.get()) != UNZ_OK) throw Error(kDamaged);
      unz_file_info64 entry{};
      std::string path = currentPath(entry);
      if (path.ends_with('/') || path.ends_with('\\')) continue;
      std::string content = currentContent(path, entry);
      files.push_back({std::move(path), std::move(content)});
    }
    return files;
  }

 private:
  [[nodiscard]] bool hasDirectoryAt(ZPOS64_T offset) const {
    return offset < file_.bytes.size() &&
           file_.bytes.substr(static_cast<std::size_t>(offset)).starts_with("PK\1\2");
  }

  std::string currentPath(unz_file_info64& entry) {
    const auto ask = [&](std::string& path) {
      const auto size = static_cast<uLong>(path.size());
      if (unzGetCurrentFileInfo64(zip_.get(), &entry, path.data(), size, nullptr, 0, nullptr, 0) != UNZ_OK)
        throw Error(kDamaged);
    };
    std::string path;
    ask(path);
    path.resize(entry.size_filename);
    ask(path);
    return path;
  }

  std::string currentContent(const std::string& path, const unz_file_info64& entry) {
    const bool isNeeded = isModFile(path) || isTestFile(path);
    const bool isEncrypted = (entry.flag & 1U) != 0;
    if (isEncrypted || (entry.compression_method != 0 && entry.compression_method != Z_DEFLATED)) {
      if (!isNeeded) return {};
      throw Error(concat(quote(path), isEncrypted ? " is encrypted" : " is compressed in an unusual way",
                         ". Unpack the zip and give the folder."));
    }
    // Entries that share their bytes could make a small zip take very long.
    if (entry.compressed_size > file_.bytes.size() - packedBytes_) throw Error(kDamaged);
    packedBytes_ += static_cast<std::size_t>(entry.compressed_size);

    // minizip unpacks no more than an entry declares, so that size can be trusted here.
    const ZPOS64_T size =
        isNeeded ? entry.uncompressed_size : std::min<ZPOS64_T>(entry.uncompressed_size, kSignatureBytes);
    if (size > limits::kFileBytes - unpackedBytes_) {
      throw Error(concat("Unpacked, the zip passes the limit of ", limits::kFileBytes >> 20U, " MiB."));
    }
    std::string content(static_cast<std::size_t>(size), '\0');
    unpackedBytes_ += content.size();
    const bool isWhole =
        unzOpenCurrentFile(zip_.get()) == UNZ_OK &&
        unzReadCurrentFile(zip_.get(), content.data(), static_cast<unsigned>(size)) == std::ssize(content) &&
        unzCloseCurrentFile(zip_.get()) == UNZ_OK;  // Closing checks the CRC.
    if (!isWhole) throw Error(concat("The zip is damaged, in ", quote(path), '.'));
    return content;
  }

  MemoryFile file_;
  std::unique_ptr<void, int (*)(unzFile)> zip_{nullptr, unzClose};
  std::size_t packedBytes_ = 0;
  std::size_t unpackedBytes_ = 0;
};

}  // namespace

bool isZip(std::string_view bytes) {
  return bytes.size() > kSignatureBytes && (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"));
}

Reading<Files> unzip(const File& zip) try {
  if (zip.text.size() > limits::kFileBytes)
    throw Error(concat("The zip passes the limit of ", limits::kFileBytes >> 20U, " MiB."));
  return {ZipReader(zip.text).readAll(), {}};
} catch (const Error& error) {
  return {std::nullopt, {{.message = error.what(), .file = zip.path}}};
}

}  // namespace aggroscope::scenario
