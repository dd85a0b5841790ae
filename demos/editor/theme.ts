export const FONT = "system-ui, 'Noto Sans', sans-serif";
export const ACCENT = '#ffd166';
export const AXIS_COLORS = ['#ff6b6b', '#8bd96b', '#5fb0ff'];
