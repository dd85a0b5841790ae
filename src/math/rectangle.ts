import type { Rectangle } from '../backend/resources';
import type { Vec2 } from './vectors';

export function copyRectangle({ x, y, width, height }: Rectangle, to: Rectangle): void {
  to.x = x;
  to.y = y;
  to.width = width;
  to.height = height;
}

export function contains({ x, y, width, height }: Rectangle, position: Vec2): boolean {
  return position[0] >= x && position[0] < x + width && position[1] >= y && position[1] < y + height;
}
