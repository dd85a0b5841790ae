import { StandardMaterial } from 'diptych';

export const ivory = new StandardMaterial({ name: 'Plaster', color: '#e9dfcf', roughness: 0.75 });
export const coral = new StandardMaterial({ name: 'Terracotta', color: '#df6f47', roughness: 0.7 });
export const teal = new StandardMaterial({ name: 'Glaze', color: '#1f8a82', roughness: 0.16 });
export const gold = new StandardMaterial({ name: 'Gold', color: '#f6c777', metallic: 1, roughness: 0.2 });
export const chrome = new StandardMaterial({ name: 'Chrome', color: '#f0f0f2', metallic: 1, roughness: 0.05 });
