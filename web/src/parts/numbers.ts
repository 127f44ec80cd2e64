/** As both languages write a count, and as a field for one number reads it. */
export function grouped(count: number): string {
  return count.toLocaleString("en");
}
