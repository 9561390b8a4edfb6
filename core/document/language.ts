/** Language tags mean the same in any case, and game engines write `pt_BR` for `pt-BR`. */
export function isSameLanguage(a: string, b: string): boolean {
  const normalize = (tag: string): string => tag.toLowerCase().replaceAll('_', '-');
  return a === b || normalize(a) === normalize(b);
}
