#include "install/installed.hpp"

namespace cardo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Installed, RunsItsPresetsAndStudiesOnItsOwnFiles) {
  must("LD_DEBUG=files cardo run manhattan --set 'renderers=[{use: png, size: 300}, viewer]' 2>loaded");
  EXPECT_TRUE(fs::exists(here / "out/manhattan/city.png"));
  EXPECT_THAT(read_file(here / "loaded"),
              AllOf(HasSubstr("my tools/lib/cardo/plugins/roads/"), Not(HasSubstr(prefix()))));
  EXPECT_THAT(must("cardo sweep all_rules --shard 1/9999"), HasSubstr("1 grown"));
  EXPECT_EQ(must("cardo plugins --markdown"), read_file(in_source("docs/plugins.md")));
}

TEST_F(Installed, HasAManPageWithEveryCommandAndNoWarning) {
  const std::string page = must("groff -man -ww -Tascii -P-cbou 'my tools/share/man/man1/cardo.1' 2>&1");
  EXPECT_THAT(page, AllOf(HasSubstr("cardo run CONFIG"), HasSubstr("cardo new KIND NAME"),
                          HasSubstr("--shard I/N"), HasSubstr("manhattan"), Not(HasSubstr("troff:"))));
}

TEST_F(Installed, CompletesCommandsOperandsAndOptionsInBash) {
  write_file(here / "complete", R"(source 'my tools/share/bash-completion/completions/cardo'
COMP_WORDS=(cardo "$@") COMP_CWORD=$#
_cardo cardo "${!#}"
echo "${COMPREPLY[*]}")");
  for (const auto& [typed, offered] : {std::pair("s", "serve sweep schema"),
                                       {"run ma", "manhattan"},
                                       {"run suburb --th", "--threads"},
                                       {"new re", "renderers readers"},
                                       {"sweep all", "all_rules"},
                                       {"calibrate porto --rule ten", "tensor"},
                                       {"calibrate porto_", "porto_alegre"},
                                       {"run suburb --out ''", ""}})
    EXPECT_EQ(must(std::string("bash complete ") + typed), std::string(offered) + "\n");
}

}  // namespace
}  // namespace cardo::test
