// Each colour is a variable in static/src/theme.css, which has its light and its dark value.
const colours = ["paper", "card", "ink", "muted", "line", "well", "accent", "on-accent", "blush", "on-blush", "good", "good-soft", "hue"];

module.exports = {
  content: ["./views/**/*.templ", "./static/files/*.js"],
  theme: {
    colors: {
      transparent: "transparent",
      current: "currentColor",
      ...Object.fromEntries(colours.map((name) => [name, `var(--${name})`])),
    },
    fontFamily: {
      sans: ["system-ui", "-apple-system", "Inter", "Segoe UI", "Roboto", "Apple SD Gothic Neo", "Noto Sans KR", "Noto Sans CJK KR", "Malgun Gothic", "sans-serif"],
      mono: ["ui-monospace", "monospace"],
    },
  },
};
