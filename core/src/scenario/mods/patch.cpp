#include <algorithm>

#include "../decoding.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "parts.hpp"
#include "patch_clashes.hpp"
#include "paths.hpp"
#include "table_editor.hpp"

namespace aggroscope::scenario {
namespace {

struct PatchFile {
  Value ignored;
  std::vector<Value> entries;
};

struct Entry {
  std::string method;
  std::string query;
  Value value;
  bool enabled = false;
};

sim::Type describe(sim::Tag<PatchFile> /*tag*/) {
  return sim::record<PatchFile>("Patch", {{&PatchFile::ignored, "Struct"},
                                          {&PatchFile::ignored, "BaseVersion"},
                                          {&PatchFile::ignored, "SaveVersion"},

                                          {&PatchFile::entries, "PatchList", "", {.required = true}}});
}

sim::Type describe(sim::Tag<Entry> /*tag*/) {
  return sim::record<Entry>("PatchEntry",
                            {{&Entry::method, "Method", "", {.names = "Name", .required = true}},
                             {&Entry::query, "Query", "", {.required = true}},
                             {&Entry::value, "Value"},
                             {&Entry::enabled, "Enabled"}});
}

/// Without a path, all such entries of a file give one warning.
Problem complainOfTable(const std::string& table) {
  const NameCheck check = GameApi::builtIn().checkTable(table);
  if (check.isWrong()) {
    return {.message = concat("The game has no table ", quote(table), ".", check.suggestion()),
            .code = std::string(sim::kNoSuchName),
            .subject = table};
  }
  return {.message = concat("The table ", quote(table), " is not simulated, so its patches do nothing.",
                            check.result == NameCheck::Result::Unchecked ? " Its name is unchecked." : ""),
          .code = "not-simulated",
          .subject = concat("table ", quote(table))};
}

/// Where a patch is, and what it is applied to.
struct PatchRun {
  const Mod& mod;
  std::string file;
  TableEditor& editor;
  PatchClashes* clashes = nullptr;
};

/// The starter rows go last, so that the scenario's own rows keep the indexes that error messages give.
void addStarterRows(std::vector<aggro::Reason>& rows) {
  for (aggro::Reason& starter : aggro::starterReasons()) {
    const auto replacesIt = [&](const aggro::Reason& row) { return equalsIgnoringCase(row.id, starter.id); };
    if (std::none_of(rows.begin(), rows.end(), replacesIt)) rows.push_back(std::move(starter));
  }
}

/// Applies one entry of a `PatchList`, and collects its errors and warnings.
class EntryRun {
 public:
  EntryRun(const PatchRun& patch, std::size_t index)
      : patch_(patch), editor_(patch.editor), place_(decoder_, index) {}

  Problems apply(const Value& written) {
    Entry entry;
    const Value* enabled = written.find("Enabled");
    const bool isOff =
        written.as<Value::Object>() != nullptr &&
        (enabled == nullptr || (sim::Decoder().read(*enabled, entry.enabled) && !entry.enabled));
    if (isOff) {
      note("patch-skipped", "Enabled",
           R"(Skipped, as the game would without a word: it lacks "Enabled": true.)");
    } else if (decoder_.read(written, entry)) {
      applyEnabled(entry, written.find("Value") != nullptr);
    }
    append(notes_, problemsOf(decoder_));
    return std::move(notes_);
  }

 private:
  void applyEnabled(const Entry& entry, bool hasValue) try {
    const Query query = parseQuery(entry.query);
    const bool overrides = equalsIgnoringCase(entry.method, "Override");
    if (patch_.clashes != nullptr) {
      for (Problem& clash : patch_.clashes->add(patch_.mod, patch_.file, query, overrides, entry.value))
        note(std::move(clash.code), std::move(clash.subject), std::move(clash.message));
    }
    const sim::Field* table = TableEditor::findTable(query.table);
    if (table == nullptr) return notes_.push_back(complainOfTable(query.table));
    if (!overrides && !equalsIgnoringCase(entry.method, "Append") &&
        !equalsIgnoringCase(entry.method, "Insert")) {
      const sim::Decoder::PathScope place(decoder_, "Method");
      const std::vector<std::string_view> methods = {"Append", "Insert", "Override"};
      return decoder_.fail(concat("Expected Append, Insert or Override, but found ", quote(entry.method), ".",
                                  didYouMean(entry.method, methods)));
    }
    if (!hasValue) return decoder_.fail(R"(Expected a "Value", but found none.)");

    const std::vector<Selected> selected = editor_.select(*table, query);
    if (selected.empty())
      return note(
          "patch-skipped", entry.query,
          concat("Skipped: ", quote(entry.query), " selects nothing.", editor_.suggestRow(*table, query)));
    const sim::Decoder::PathScope place(decoder_, "Value");
    if (overrides) return editor_.assign(selected, entry.value, decoder_);
    editor_.append(selected, entry.value, decoder_);
  } catch (const UnknownField& unknown) {
    note("patch-skipped", entry.query,
         concat("Skipped: ", quote(entry.query), " selects nothing. ", unknown.what()));
  } catch (const Error& error) {
    const sim::Decoder::PathScope place(decoder_, "Query");
    decoder_.fail(error.what());
  }

  void note(std::string code, std::string subject, std::string message) {
    notes_.push_back({.message = std::move(message),
                      .path = decoder_.path(),
                      .code = std::move(code),
                      .subject = std::move(subject)});
  }

  const PatchRun& patch_;
  TableEditor& editor_;
  sim::Decoder decoder_;
  sim::Decoder::PathScope list_{decoder_, "PatchList"};
  sim::Decoder::PathScope place_;
  Problems notes_;
};

/// Adds the problem unless the list is full. Warnings never crowd out an error.
void keep(Problems& problems, Problem problem) {
  std::size_t alike = 0;
  for (const Problem& other : problems) {
    if (other.path == problem.path && other.message == problem.message) return;
    if (other.isError() == problem.isError()) ++alike;
  }
  if (alike < kMaxProblems) problems.push_back(std::move(problem));
}

Problems applyPatch(std::string_view text, const PatchRun& run) {
  Reading<Value> document = parseJson(text, run.file);
  if (!document.value) return std::move(document.problems);

  sim::Decoder decoder;
  PatchFile patch;
  decoder.read(*document.value, patch);
  Problems problems = problemsOf(decoder);
  for (std::size_t i = 0; i < patch.entries.size() && !run.editor.hasPassedLimit(); ++i) {
    for (Problem& problem : EntryRun(run, i).apply(patch.entries[i])) keep(problems, std::move(problem));
  }
  locate(problems, text, run.file);
  return problems;
}

}  // namespace

bool applyPatches(const std::vector<Mod>& mods, sim::Tables& tables, Problems& problems) {
  TableEditor editor(tables);
  PatchClashes clashes;
  bool foundAny = false;
  for (const Mod& mod : mods) {
    for (const File& file : mod.files) {
      if (!patchedTableOf(file.path)) continue;
      if (!std::exchange(foundAny, true)) addStarterRows(tables.aggro);
      // What the user sets by hand is meant to have the last word.
      const bool mayClash = mods.size() > 1 && file.path != kPatchOfSetValues;
      append(problems,
             applyPatch(file.text, {mod, mod.root + file.path, editor, mayClash ? &clashes : nullptr}));
    }
  }
  return foundAny;
}

}  // namespace aggroscope::scenario
