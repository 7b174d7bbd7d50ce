#include <algorithm>
#include <array>
#include <string>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope {
namespace {

/// The letters that Unicode can also write as a plainer letter followed by one mark.
struct Accent {
  char16_t mark;
  std::u16string_view pairs;  ///< Each such letter, and then the plainer one.
};

// Latin, Greek, Cyrillic and kana, from the Unicode Character Database.
// clang-format off
constexpr std::array<Accent, 27> kAccents{{
    {0x0300, u"ÀAÈEÌIÒOÙUàaèeìiòoùuǛÜǜüǸNǹnЀЕЍИѐеѝиḔĒḕēṐŌṑōẀWẁwẦÂầâẰĂằăỀÊềêỒÔồôỜƠờơỪƯừưỲYỳy"},
    {0x0301, u"ÁAÉEÍIÓOÚUÝYáaéeíióoúuýyĆCćcĹLĺlŃNńnŔRŕrŚSśsŹZźzǗÜǘüǴGǵgǺÅǻåǼÆǽæǾØǿøΆΑΈΕΉΗΊΙΌΟΎΥΏΩΐϊάαέε"
             u"ήηίιΰϋόούυώωϓϒЃГЌКѓгќкḈÇḉçḖĒḗēḮÏḯïḰKḱkḾMḿmṌÕṍõṒŌṓōṔPṕpṸŨṹũẂWẃwẤÂấâẮĂắăẾÊếêỐÔốôỚƠớơỨƯứư"},
    {0x0302, u"ÂAÊEÎIÔOÛUâaêeîiôoûuĈCĉcĜGĝgĤHĥhĴJĵjŜSŝsŴWŵwŶYŷyẐZẑzẬẠậạỆẸệẹỘỌộọ"},
    {0x0303, u"ÃAÑNÕOãañnõoĨIĩiŨUũuṼVṽvẪÂẫâẴĂẵăẼEẽeỄÊễêỖÔỗôỠƠỡơỮƯữưỸYỹy"},
    {0x0304, u"ĀAāaĒEēeĪIīiŌOōoŪUūuǕÜǖüǞÄǟäǠȦǡȧǢÆǣæǬǪǭǫȪÖȫöȬÕȭõȰȮȱȯȲYȳyӢИӣиӮУӯуḠGḡgḸḶḹḷṜṚṝṛ"},
    {0x0306, u"ĂAăaĔEĕeĞGğgĬIĭiŎOŏoŬUŭuЎУЙИйиўуӁЖӂжӐАӑаӖЕӗеḜȨḝȩẶẠặạ"},
    {0x0307, u"ĊCċcĖEėeĠGġgİIŻZżzȦAȧaȮOȯoḂBḃbḊDḋdḞFḟfḢHḣhṀMṁmṄNṅnṖPṗpṘRṙrṠSṡsṤŚṥśṦŠṧšṨṢṩṣṪTṫtẆWẇwẊXẋxẎY"
             u"ẏyẛſ"},
    {0x0308, u"ÄAËEÏIÖOÜUäaëeïiöoüuÿyŸYΪΙΫΥϊιϋυϔϒЁЕЇІёеїіӒАӓаӚӘӛәӜЖӝжӞЗӟзӤИӥиӦОӧоӪӨӫөӬЭӭэӰУӱуӴЧӵчӸЫӹыḦH"
             u"ḧhṎÕṏõṺŪṻūẄWẅwẌXẍxẗt"},
    {0x0309, u"ẢAảaẨÂẩâẲĂẳăẺEẻeỂÊểêỈIỉiỎOỏoỔÔổôỞƠởơỦUủuỬƯửưỶYỷy"},
    {0x030A, u"ÅAåaŮUůuẘwẙy"},
    {0x030B, u"ŐOőoŰUűuӲУӳу"},
    {0x030C, u"ČCčcĎDďdĚEěeĽLľlŇNňnŘRřrŠSšsŤTťtŽZžzǍAǎaǏIǐiǑOǒoǓUǔuǙÜǚüǦGǧgǨKǩkǮƷǯʒǰjȞHȟh"},
    {0x030F, u"ȀAȁaȄEȅeȈIȉiȌOȍoȐRȑrȔUȕuѶѴѷѵ"},
    {0x0311, u"ȂAȃaȆEȇeȊIȋiȎOȏoȒRȓrȖUȗu"},
    {0x031B, u"ƠOơoƯUưu"},
    {0x0323, u"ḄBḅbḌDḍdḤHḥhḲKḳkḶLḷlṂMṃmṆNṇnṚRṛrṢSṣsṬTṭtṾVṿvẈWẉwẒZẓzẠAạaẸEẹeỊIịiỌOọoỢƠợơỤUụuỰƯựưỴYỵy"},
    {0x0324, u"ṲUṳu"},
    {0x0325, u"ḀAḁa"},
    {0x0326, u"ȘSșsȚTțt"},
    {0x0327, u"ÇCçcĢGģgĶKķkĻLļlŅNņnŖRŗrŞSşsŢTţtȨEȩeḐDḑdḨHḩh"},
    {0x0328, u"ĄAąaĘEęeĮIįiŲUųuǪOǫo"},
    {0x032D, u"ḒDḓdḘEḙeḼLḽlṊNṋnṰTṱtṶUṷu"},
    {0x032E, u"ḪHḫh"},
    {0x0330, u"ḚEḛeḬIḭiṴUṵu"},
    {0x0331, u"ḆBḇbḎDḏdḴKḵkḺLḻlṈNṉnṞRṟrṮTṯtẔZẕzẖh"},
    {0x3099, u"がかぎきぐくげけごこざさじしずすぜせぞそだたぢちづつでてどとばはびひぶふべへぼほゔうゞゝガカギキ"
             u"グクゲケゴコザサジシズスゼセゾソダタヂチヅツデテドトバハビヒブフベヘボホヴウヷワヸヰヹヱヺヲヾヽ"},
    {0x309A, u"ぱはぴひぷふぺへぽほパハピヒプフペヘポホ"},
}};
// clang-format on

/// Hangul syllables are numbered by their first consonant, their vowel and their last consonant, if any.
constexpr char32_t kFirstSyllable = 0xAC00;
constexpr char32_t kLastSyllable = 0xD7A3;
constexpr char32_t kVowels = 21;
constexpr char32_t kEndings = 28;

void appendParts(std::u32string& parts, char32_t letter) {
  if (letter >= kFirstSyllable && letter <= kLastSyllable) {
    const char32_t number = letter - kFirstSyllable;
    parts += static_cast<char32_t>(0x1100 + number / (kVowels * kEndings));
    parts += static_cast<char32_t>(0x1161 + number / kEndings % kVowels);
    if (number % kEndings != 0) parts += static_cast<char32_t>(0x11A7 + number % kEndings);
    return;
  }
  for (const Accent& accent : kAccents) {
    for (std::size_t i = 0; i < accent.pairs.size(); i += 2) {
      if (accent.pairs[i] != letter) continue;
      appendParts(parts, accent.pairs[i + 1]);
      parts += accent.mark;
      return;
    }
  }
  parts += letter < 0x80 ? static_cast<char32_t>(lowerCase(static_cast<char>(letter))) : letter;
}

/// The letters of UTF-8 text, each taken apart as far as it goes.
std::u32string decompose(std::string_view text) {
  std::u32string parts;
  for (std::size_t i = 0; i < text.size();) {
    const auto first = static_cast<unsigned char>(text[i++]);
    if (first < 0x80) {
      parts += static_cast<char32_t>(lowerCase(static_cast<char>(first)));
      continue;
    }
    const unsigned more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    char32_t letter = first & (0x3FU >> more);
    for (unsigned taken = 0; taken < more && i < text.size(); ++taken)
      letter = letter << 6U | (static_cast<unsigned char>(text[i++]) & 0x3FU);
    appendParts(parts, letter);
  }
  return parts;
}

}  // namespace

std::string_view findLookalike(std::string_view word, std::span<const std::string_view> candidates) {
  const auto isAscii = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
  if (std::all_of(word.begin(), word.end(), isAscii)) return {};
  const std::u32string parts = decompose(word);
  for (const std::string_view candidate : candidates) {
    // One form takes at most three times the bytes of the other.
    if (candidate.size() > 3 * word.size() || word.size() > 3 * candidate.size()) continue;
    if (!equalsIgnoringCase(candidate, word) && decompose(candidate) == parts) return candidate;
  }
  return {};
}

}  // namespace aggroscope
