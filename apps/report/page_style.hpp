#pragma once

#include <string_view>

namespace bakis::app {

inline constexpr std::string_view kPageStyle = R"css(
body { margin: 0; background: #f3f5f7; color: #1f2933; font: 15px/1.5 Helvetica, Arial, sans-serif }
main { max-width: 1112px; margin: auto; padding: 28px 16px }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere }
h2 { margin: 0 0 10px; font-size: 18px }
p { margin: 8px 0; overflow-wrap: anywhere }
small, .note { color: #56626e; font-size: 13px }
section, .figure { background: #fff; border: 1px solid #e4e8ec; border-radius: 8px }
section { margin-top: 16px; padding: 20px 24px }
.figures { display: flex; flex-wrap: wrap; gap: 16px; margin-top: 16px }
.figure { flex: 1 1 150px; padding: 14px 20px }
.figure b { display: block; font-size: 27px; line-height: 1.3 }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
           gap: 20px }
svg { display: block; max-width: 100%; height: auto; margin-top: 8px }
summary { color: #2f6fb5; cursor: pointer; font-size: 13px; margin: 6px 16px }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; width: 100% }
th, td { padding: 5px 8px; text-align: right; border-bottom: 1px solid #e4e8ec }
td { white-space: nowrap }
th { color: #56626e; vertical-align: bottom }
.name { text-align: left }
.confusions { display: flex; flex-wrap: wrap; gap: 16px 48px }
.confusions > div { flex: auto }
.matrix th, .matrix td { min-width: 42px; text-align: center; border: 2px solid #fff }
.take { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 10px 0;
        border-top: 1px solid #e4e8ec }
.take > div { flex: 1 1 400px; overflow-wrap: anywhere }
.pair { display: inline-grid; margin: 4px 3px 0 0; padding: 1px 7px; border-radius: 4px;
        text-align: center }
.pair.key { color: #56626e; font-size: 13px; line-height: 22.5px; padding-left: 0; text-align: left }
.substitution { background: #d9e7f7 }
.deletion { background: #fce6c9 }
.insertion { background: #cfeee9 }
audio { height: 36px }
)css";

}  // namespace bakis::app
