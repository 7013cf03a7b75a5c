// The page's look, light or dark as the reader's system is.

export const STYLE = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --text: #1b2029; --dim: #626c7a; --line: #e2e5ea;
  --good: #0a7550; --warn: #915c00; --bad: #c22f2f; --link: #2563b8; }
@media (prefers-color-scheme: dark) { :root { --page: #111418; --card: #1a1e24; --text: #e5e8ed; --dim: #98a2b0;
  --line: #2c323b; --good: #4cc79a; --warn: #e8b04b; --bad: #ff8585; --link: #7fb0f5; } }
* { box-sizing: border-box; }
body { max-width: 1280px; margin: 0 auto; padding: 32px 20px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, p, figure, dl, dd { margin: 0; }
h1 { font-size: 26px; } h2 { font-size: 18px; } h3 { font-size: 15px; }
a { color: var(--link); text-decoration: none; } a:hover { text-decoration: underline; }
code { font: 12px/1.5 ui-monospace, monospace; }
.dim, dt, th, figcaption, summary { color: var(--dim); }
dt, th, figcaption { font-size: 12px; font-weight: 500; }
.card, .tiles > div { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 16px 20px; }
.card, .tiles { margin-top: 16px; }
.tiles { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
.tiles dd { font-size: 26px; font-weight: 600; }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
.badge { padding: 1px 9px; border-radius: 10px; font-size: 12px; font-weight: 500; white-space: nowrap; vertical-align: 1px;
  background: color-mix(in srgb, currentColor 12%, transparent); }
h2 .badge, h3 .badge { margin-left: 6px; }
article { margin-top: 16px; padding-top: 16px; border-top: 1px solid var(--line); display: grid; gap: 12px;
  grid-template-columns: minmax(0, 1fr); }
.facts { display: flex; flex-wrap: wrap; gap: 8px 32px; }
.charts { display: grid; gap: 20px; }
@media (min-width: 600px) { .charts { grid-template-columns: repeat(2, 1fr); } }
@media (min-width: 1100px) { .charts { grid-template-columns: repeat(4, 1fr); } }
figure { min-width: 0; } figure > div { position: relative; height: 170px; margin-top: 6px; }
.empty { padding: 48px 20px; text-align: center; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 7px 16px 7px 0; text-align: left; vertical-align: top; }
td { border-top: 1px solid var(--line); }
th, .tight { white-space: nowrap; } .prose { white-space: pre-wrap; }
.facts dt::first-letter { text-transform: uppercase; }
@media (max-width: 899px) {
  thead, td:empty { display: none; }
  tr { display: flex; flex-wrap: wrap; padding: 6px 0; } tr + tr { border-top: 1px solid var(--line); }
  td { border: 0; padding: 3px 20px 3px 0; }
  td::before { content: attr(data-title); display: block; color: var(--dim); font-size: 12px; font-weight: 500; }
}
@media (max-width: 599px) { body { padding: 20px 10px; } .card, .tiles > div { padding: 14px; } }
summary { cursor: pointer; } footer { margin-top: 16px; font-size: 12px; }
`;
