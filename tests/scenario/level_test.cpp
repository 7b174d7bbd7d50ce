#include "aggroscope/scenario/level.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <map>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/places/plan.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

std::string tmx(std::string_view body, std::string_view more = {}) {
  return concat(
      R"(<?xml version="1.0" encoding="UTF-8"?><map orientation="orthogonal" width="4" height="3" )",
      R"(tilewidth="16" tileheight="16" )", more, '>', body, "</map>");
}

std::string tmj(std::string_view layers) {
  return concat(R"({"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "layers": [)", layers,
                "]}");
}

std::string tileLayer(std::string_view name, std::string_view csv, std::string_view more = {}) {
  return concat(R"(<layer width="4" height="3" name=")", name, "\" ", more, R"(><data encoding="csv">)", csv,
                "</data></layer>");
}

std::string objectLayer(std::string_view name, std::string_view objects) {
  return concat("<objectgroup name=\"", name, "\">", objects, "</objectgroup>");
}

Value levelOf(std::string_view bytes, const LevelOptions& options = {}) {
  return readLevel(bytes, "", options).valueOrThrow();
}

std::string refusalOfLevel(std::string_view bytes, const LevelOptions& options = {}) {
  const LevelReading reading = readLevel(bytes, "", options);
  REQUIRE_FALSE(reading.value);
  return describeErrors(reading.problems);
}

std::string partOf(const Value& level, std::string_view key) {
  const Value* part = key == "sites" ? level.find(key) : level.find("plan")->find(key);
  return part == nullptr ? "none" : toJson(*part);
}

LevelOptions withFiles(std::map<std::string, std::string> files) {
  return {.readFile = [files = std::move(files)](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
}

constexpr std::string_view kCorner = "1,0,0,0,\n0,0,0,0,\n0,0,0,0";

constexpr std::string_view kProject = R"({"jsonVersion": "1.5.3", "levels": [
  {"identifier": "Hall", "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [
      {"__identifier": "Door", "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8},
      {"__identifier": "Spot", "px": [0, 8], "__pivot": [0, 0], "width": 8, "height": 8},
      {"__identifier": "Spot", "px": [16, 8], "__pivot": [0, 0], "width": 8, "height": 8,
       "fieldInstances": [{"__identifier": "Name", "__value": "Jewel"}]}]},
    {"__identifier": "Wall_tops", "__type": "AutoLayer", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
     "autoLayerTiles": [{"px": [8, 8]}]},
    {"__identifier": "Ground", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 2,
     "intGridCsv": [1, 0, 2, 0, 0, 0]}]},
  {"identifier": "Vault", "externalRelPath": "bank/Vault.ldtkl", "layerInstances": null}]})";

}  // namespace

TEST_CASE("Every way in which Tiled saves a layer gives the same grid, flipped tiles included") {
  const std::string numbers = "1,2147483650,3221225473,0,\n0,0,536870915,0,\n5,0,0,0";
  const auto [compression, data] = GENERATE(table<std::string, std::string>(
      {{"", "AQAAAAIAAIABAADAAAAAAAAAAAAAAAAAAwAAIAAAAAAFAAAAAAAAAAAAAAAAAAAA"},
       {"zlib", "eJxjZGBgYGJgaGBkYDjAgASYGRgUQDQrAyoAADRYAW0="},
       {"gzip", "H4sIAAAAAAACA2NkYGBgYmBoYGRgOMCABJgZGBRANCsDKgAA8Ls4zzAAAAA="}}));
  const std::string inJson = R"({"type": "tilelayer", "name": "Walls", "width": 4, "height": 3, )";
  const std::string inXml = R"(<layer name="Walls" width="4" height="3">)";
  std::string tiles;
  for (const char cell : std::string("111000101000")) tiles += cell == '1' ? R"(<tile gid="7"/>)" : "<tile/>";

  for (const std::string& file :
       {tmx(tileLayer("Walls", numbers)), tmx(concat(inXml, "<data>", tiles, "</data></layer>")),
        tmx(concat(inXml, R"(<data encoding="base64" compression=")", compression, "\">\r\n   ", data,
                   "\r\n  </data></layer>")),
        "\xFF\xFE" + utf16(tmx(tileLayer("Walls", numbers))),
        tmj(concat(inJson, R"("data": [)", numbers, "]}")),
        tmj(concat(inJson, R"("encoding": "base64", "compression": ")", compression, R"(", "data": ")", data,
                   "\"}"))}) {
    CHECK(partOf(levelOf(file), "grid") == R"({"rows":["###.","..#.","#..."]})");
  }
}

TEST_CASE("Solid layers are found by name, also in groups, or are chosen") {
  const std::string map = tmx(concat(tileLayer("Floor", "1,1,1,1,1,1,1,1,1,1,1,1"), R"(<group name="House">)",
                                     tileLayer("COLLISION", kCorner),
                                     tileLayer("Chairs", "0,0,0,0,0,0,0,0,0,0,0,9"), "</group>"));
  CHECK(partOf(levelOf(map), "grid") == R"({"rows":["#...","....","...."]})");
  CHECK(partOf(levelOf(map, {.solid = {"house/chairs"}}), "grid") == R"({"rows":["....","....","...#"]})");
  CHECK(partOf(levelOf(map, {.solid = {"House"}, .cell = 50}), "grid") ==
        R"({"cell":50,"rows":["#...","....","...#"]})");
  CHECK_THAT(refusalOfLevel(map, {.solid = {"Roof"}}),
             says(R"(no layer "Roof". The layers are "Floor", "House/C)"));

  const LevelReading unnamed = readLevel(tmx(tileLayer("Ground", kCorner) + objectLayer("Walls", "")));
  CHECK_THAT(describeErrors(unnamed.problems), says(R"(Choose among "Ground" and "Walls")"));
  CHECK(unnamed.layers.size() == 2);
}

TEST_CASE("An infinite map keeps its tile 0,0 at the origin") {
  const Value level = levelOf(tmx(R"(<layer name="Walls" width="30" height="20"><data encoding="csv">
      <chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="0" y="0" width="2" height="2">0,1,0,0</chunk>
      </data></layer><layer name="Empty" width="30" height="20"><data encoding="csv"/></layer>)",
                                  R"(infinite="1")"));
  CHECK(partOf(level, "grid") == R"({"origin":[-100,100],"rows":["#..","..#"]})");
}

TEST_CASE("A layer's offset moves its cells, and those that then miss the grid become walls") {
  const Value level = levelOf(tmx(concat(tileLayer("Walls", kCorner), R"(<group offsetx="16">)",
                                         tileLayer("Walls 2", kCorner, R"(offsety="32")"), "</group>",
                                         tileLayer("Walls 3", "0,0,1,1,0,0,0,0,0,0,0,0", R"(offsety="8")"))));
  CHECK(partOf(level, "grid") == R"({"rows":["#...","....",".#.."]})");
  CHECK(partOf(level, "walls") == R"([{"points":[[250,-100],[350,-100]],"thickness":100}])");
}

TEST_CASE("The shapes of a solid object layer are solid") {
  const auto [object, wall] = GENERATE(table<std::string, std::string>({
      {R"(<object x="16" y="16" width="64" height="8"/>)",
       R"({"points":[[125,-125],[475,-125]],"thickness":50})"},
      {R"(<object x="16" y="16" width="64" height="8" rotation="90"/>)",
       R"({"points":[[75,-125],[75,-475]],"thickness":50})"},
      {R"(<object x="0" y="0" width="16" height="16"/>)",
       R"({"points":[[25,-25],[75,-25],[75,-75],[25,-75]],"thickness":50,"closed":true})"},
      {R"(<object gid="2147483649" x="0" y="16" width="32" height="16"/>)",
       R"({"points":[[50,-50],[150,-50]],"thickness":100})"},
      {R"(<object x="16" y="0"><polyline points="0,0 16,0 16,0 16,8"/></object>)",
       R"({"points":[[100,0],[200,0],[200,-50]],"thickness":0})"},
      {R"(<object x="0" y="0"><polygon points="0,0 16,0 0,16"/></object>)",
       R"({"points":[[0,0],[100,0],[0,-100]],"thickness":0,"closed":true})"},
  }));
  CHECK(partOf(levelOf(tmx(objectLayer("Blocks", object))), "walls") == '[' + wall + ']');
}

TEST_CASE("An ellipse is an outline through the ends of its axes") {
  const std::string walls = partOf(
      levelOf(tmx(objectLayer("Walls", R"(<object width="32" height="16"><ellipse/></object>)"))), "walls");
  for (const char* point : {"[0,-50]", "[100,0]", "[200,-50]", "[100,-100]", "[170.71,-14.64]"})
    CHECK_THAT(walls, says(point));
}

TEST_CASE("A door spans the gap that it lies in, whichever way its shape is longer") {
  const auto doorsOf = [](std::string_view cells, std::string_view object) {
    return partOf(levelOf(tmx(tileLayer("Walls", cells) + objectLayer("Things", object))), "doors");
  };
  const std::string across = "1,0,1,0, 1,0,1,0, 0,0,0,0";
  CHECK(doorsOf(across, R"(<object name="Front" class="Door" x="16" width="16" height="32"/>)") ==
        R"([{"name":"Front","points":[[100,-100],[200,-100]]}])");
  CHECK(doorsOf("0,1,0,0, 0,0,0,0, 0,1,0,0", R"(<object type="door" x="20" y="30"><point/></object>)") ==
        R"([{"name":"door","points":[[150,-200],[150,-100]]}])");
  CHECK(doorsOf(kCorner, R"(<object name="Door" x="32" y="16" width="16" height="16"/>)") ==
        R"([{"name":"Door","points":[[200,-100],[300,-200]]}])");
}

TEST_CASE("Named things become sites, each with a name of its own") {
  const Value level = levelOf(tmx(tileLayer("Walls", kCorner) + objectLayer("Things", R"(
      <object name="Exit" x="16" y="16"><point/></object> <object name="exit" x="0" y="16" width="32" height="16"/>
      <object name="Exit2" x="32" y="0"/> <object x="1" y="1"><point/></object>
      <object name="Note" width="9" height="9"><text>door</text></object> <object name="12" x="48" y="0"/>)")));
  CHECK(partOf(level, "sites") ==
        R"([{"name":"Exit","position":[100,-100]},{"name":"exit3","position":[100,-150]},)"
        R"({"name":"Exit2","position":[200,0]},{"name":"12","position":[300,0]}])");
}

TEST_CASE("An object takes what it lacks from its template and its tileset") {
  const std::string map = tmx(tileLayer("Walls", kCorner) +
                              objectLayer("Things", R"(<object template="parts/gate.tx" x="32" y="16"/>)"));
  const std::string gate =
      R"(<template><tileset firstgid="1" source="props.tsx"/><object name="Gate" gid="3"/></template>)";
  const std::string props =
      R"(<tileset tilewidth="32" tileheight="8" objectalignment="center"><tile id="2" type="Door"/></tileset>)";
  CHECK(partOf(levelOf(map, withFiles({{"parts/gate.tx", gate}, {"parts/props.tsx", props}})), "doors") ==
        R"([{"name":"Gate","points":[[100,-100],[300,-100]]}])");
  CHECK_THAT(listed(readLevel(map, "", withFiles({{"parts/gate.tx", gate}})).problems),
             says("missing-tileset"));
  CHECK_THAT(refusalOfLevel(map), says(R"(lies in another file, "parts/gate.tx")"));

  const std::string prying = tmx(objectLayer("Walls", R"(<object template="notes.txt"/>)"));
  CHECK_THAT(refusalOfLevel(prying, withFiles({{"notes.txt", "private"}})), says("was not found"));
}

TEST_CASE("An LDtk level has its only IntGrid as the grid, and its entities as doors and sites") {
  const LevelReading reading = readLevel(kProject);
  REQUIRE(reading.value);
  CHECK(*reading.value->find("title") == "Hall");
  CHECK(reading.levels == std::vector<std::string>{"Hall", "Vault"});
  CHECK(partOf(*reading.value, "grid") == R"({"rows":["#.#","..."]})");
  CHECK(partOf(*reading.value, "doors") == R"([{"name":"Door","points":[[100,-50],[200,-50]]}])");
  CHECK(partOf(*reading.value, "sites") ==
        R"([{"name":"Spot","position":[50,-150]},{"name":"Jewel","position":[250,-150]}])");
  CHECK(partOf(levelOf(kProject, {.solid = {"Wall_tops"}}), "grid") == R"({"rows":["...",".#."]})");
}

TEST_CASE("An LDtk level may lie in a file of its own") {
  const std::string vault = R"({"identifier": "Vault", "layerInstances": [{"__identifier": "Walls",
      "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGrid": [{"coordId": 1, "v": 0}]}]})";
  LevelOptions options = withFiles({{"bank/Vault.ldtkl", vault}});
  options.level = "vault";
  CHECK(partOf(levelOf(kProject, options), "grid") == R"({"rows":[".#"]})");
  CHECK(levelOf(vault) == levelOf(kProject, options));
  CHECK_THAT(refusalOfLevel(kProject, {.level = "Vault"}), says(R"(another file, "bank/Vault.ldtkl")"));
  CHECK_THAT(refusalOfLevel(kProject, {.level = "Roof"}), says(R"(The levels are "Hall" and "Vault".)"));
}

TEST_CASE("A map as text is held to its header, and without one its rows are made equally long") {
  const std::string header = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n";
  CHECK(partOf(levelOf(header + "@.T\r\n...\r\n\r\n"), "grid") == R"({"rows":["@.T","..."]})");
  CHECK(partOf(levelOf(header + "@@@\n@\n"), "grid") == R"({"rows":["@@@","@.."]})");
  CHECK(partOf(levelOf("\n###\n#\n"), "grid") == R"({"rows":["###","#.."]})");
  CHECK(partOf(readLevel("<#>", "a.map").valueOrThrow(), "grid") == R"({"rows":["<#>"]})");
  CHECK_THAT(refusalOfLevel(header + "@.T\n"), says("a height of 2, but the map has 1 row"));
  CHECK_THAT(refusalOfLevel(header + "@.T\n.."), says("row 2 has 2 cells"));
}

TEST_CASE("A level that cannot be read is refused with the reason") {
  const auto packed = [](std::string_view size, std::string_view compression, std::string_view data) {
    return concat(R"(<layer name="Walls" )", size, R"(><data encoding="base64" compression=")", compression,
                  "\">", data, "</data></layer>");
  };
  const std::string zlib = "eJxjZGBgYGJgaGBkYDjAgASYGRgUQDQrAyoAADRYAW0=";
  std::string opened;
  std::string closed;
  for (int depth = 0; depth < 10'000; ++depth) {
    opened += "<group>";
    closed += "</group>";
  }
  const auto [file, reason] = GENERATE_COPY(table<std::string, std::string>({
      {R"(<map orientation="hexagonal" tilewidth="8"/>)", "This map is hexagonal"},
      {R"(<map orientation="staggered" tilewidth="8"/>)", "This map is isometric"},
      {R"(<tileset tilewidth="8"/>)", "this is neither"},
      {"<map>\n<layer></map>", "line 2, column 10: This XML was cut short or is damaged"},
      {tmx(opened + closed), "nested deeper than the limit"},
      {tmx(tileLayer("Walls", "1,0")), R"(The layer "Walls": Expected 4 by 3 cells, but found 2)"},
      {tmx(tileLayer("Walls", "1,0,0,0,0,0,x,0,0,0,0,0")), R"(but found "x")"},
      {tmx(packed(R"(width="4" height="3")", "zstd", zlib)), "set Tile Layer Format to CSV"},
      {tmx(packed(R"(width="4" height="3")", "zlib", zlib.substr(0, 30))), "cut short"},
      {tmx(packed(R"(width="2" height="2")", "zlib", zlib)), "holds more than its 2 by 2 cells"},
      {tmx(packed(R"(width="90000" height="90000")", "zlib", zlib)), "the limit is 1048576"},
      {tmx(R"(<layer name="Walls"><data encoding="csv"><chunk width="1" height="1">1</chunk>
              <chunk x="5000" y="5000" width="1" height="1">1</chunk></data></layer>)"),
       "span 5001 by 5001 cells"},
      {tmx(objectLayer("Walls", R"(<object x="left" width="1" height="1"/>)")),
       R"(Expected a number as "x")"},
  }));
  CHECK_THAT(refusalOfLevel(file), says(reason));
}

TEST_CASE("A level takes the place of a scenario's walls, and leaves it the rest") {
  Value underlay = parseUnderlay(R"({"settings": {"DecayPerMinute": 7}})").valueOrThrow();
  stackUnderlays(underlay, parseUnderlay(kProject, "bank.ldtk").valueOrThrow());
  Value document =
      json(R"({"sites": [{"name": "jewel", "position": [1, 1]}, {"name": "Van", "position": [9, 9]}],
      "plan": {"radius": 20, "walls": [{"points": [[0, 0], [1, 1]]}],
               "doors": [{"name": "door", "state": "Locked", "allow": ["Guard*"]}, {"name": "Gone"}]}})");
  layUnder(document, underlay);
  const Value clean = toValue(readScenario(document).valueOrThrow());
  CHECK(
      toJson(*clean.find("plan")) ==
      R"({"radius":20,"doors":[{"name":"door","points":[[100,-50],[200,-50]],"state":"Locked","allow":["Guard*"]}],)"
      R"("grid":{"rows":["#.#","..."]}})");
  CHECK(partOf(clean, "sites") ==
        R"([{"name":"Jewel","position":[250,-150]},{"name":"Van","position":[9,9]},)"
        R"({"name":"Spot","position":[50,-150]}])");
  CHECK(*clean.find("settings")->find("DecayPerMinute") == 7);
}
