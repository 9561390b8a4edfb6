/** The texts of a cutscene, each once. Everything else names a text by its index. */
export class StringTable {
  private readonly indices = new Map<string, number>();

  indexOf(text: string): number {
    const index = this.indices.get(text) ?? this.indices.size;
    this.indices.set(text, index);
    return index;
  }

  get texts(): string[] {
    return [...this.indices.keys()];
  }
}
