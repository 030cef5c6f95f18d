import { withRoom } from './lists.ts';

/** A binary max-heap of integers, each with a priority. */
export class Heap {
  size = 0;
  private items = new Int32Array(8);
  private priorities = new Float64Array(8);

  get topPriority(): number {
    return this.priorities[0];
  }

  get top(): number {
    return this.items[0];
  }

  /** Gives the top item another priority. It is much quicker than a pop and a push if the item stays high. */
  rescoreTop(priority: number): void {
    const { items, priorities, size } = this;
    const top = items[0];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      child += +(priorities[child + 1] > priorities[child]) & +(child + 1 < size);
      if (priorities[child] <= priority) break;
      items[at] = items[child];
      priorities[at] = priorities[child];
      at = child;
    }
    items[at] = top;
    priorities[at] = priority;
  }

  push(item: number, priority: number): void {
    // Sinking reads one place past the last item. Once a read is out of bounds, V8 boxes every later one.
    if (this.size + 1 === this.items.length) {
      this.items = withRoom(this.items, this.size + 2);
      this.priorities = withRoom(this.priorities, this.size + 2);
    }
    const { items, priorities } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (priorities[parent] >= priority) break;
      items[at] = items[parent];
      priorities[at] = priorities[parent];
      at = parent;
    }
    items[at] = item;
    priorities[at] = priority;
  }

  pop(): number {
    const { items, priorities } = this;
    const top = items[0];
    const size = --this.size;
    const priority = priorities[size];
    // Sinking to a leaf needs no branch that the processor could guess wrong, and the last item seldom rises far.
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      child += +(priorities[child + 1] > priorities[child]) & +(child + 1 < size);
      items[at] = items[child];
      priorities[at] = priorities[child];
      at = child;
    }
    for (let parent = (at - 1) >> 1; at > 0 && priorities[parent] <= priority; parent = (at - 1) >> 1) {
      items[at] = items[parent];
      priorities[at] = priorities[parent];
      at = parent;
    }
    items[at] = items[size];
    priorities[at] = priority;
    return top;
  }

  clear(): void {
    this.size = 0;
  }
}
