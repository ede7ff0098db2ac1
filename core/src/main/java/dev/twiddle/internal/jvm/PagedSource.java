package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.settings.Cancellation;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node that is computed a page at a time as it is read, and keeps its latest pages. It starts
 * with room for one, which is all that a single reader in order needs, so a long row stays in the
 * cache. If a page is wanted again after it was dropped, the room grows to span that distance, for
 * this row and all later ones. Where {@link Passes} foresees that, it has room for all at once.
 */
final class PagedSource extends PageReader {
  /** From so many elements on, holding a row costs more than allocating or computing it again. */
  static final int LONG_ROW = 1 << 20;

  private final Node node;
  private final Pages pages;
  private final boolean keepsAll;
  private final List<Source> spent;
  private final CurrentRow row;
  private final Scratch scratch;

  /** The numbers of the pages that were computed since the row began or the room last grew. */
  private final BitSet computed = new BitSet();

  /** A page's slot is its number modulo this length, which is a power of two. */
  private @Nullable Page[] slots = new Page[1];

  private long serial = -1;
  private int rowLength;

  private static final class Page {
    final Tile tile;
    long serial;
    int number;

    Page(Tile tile) {
      this.tile = tile;
    }
  }

  /** Those that are {@code spent} have no other reader, and are freed once a page is computed. */
  PagedSource(
      Node node,
      Pages pages,
      boolean keepsAll,
      List<Source> spent,
      CurrentRow row,
      Scratch scratch) {
    super(pages.length());
    this.node = node;
    this.pages = pages;
    this.keepsAll = keepsAll;
    this.spent = spent;
    this.row = row;
    this.scratch = scratch;
  }

  @Override
  public int readAhead() {
    return Math.min(pageLength, Tile.LENGTH);
  }

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    if (Math.abs(step) > 1) {
      // The elements that are skipped will be wanted too, as the next column of a matrix is.
      makeRoom(first / pageLength, (first + (count - 1) * step) / pageLength);
    }
    super.read(first, step, count, to, at);
  }

  /** The pages of a short row stay, since the next row would only have to allocate them again. */
  @Override
  public void free() {
    for (int slot = 0; slot < slots.length; slot++) {
      Page page = slots[slot];
      if (page != null && Math.max(rowLength, page.tile.length()) >= LONG_ROW) {
        scratch.count(-page.tile.bytes());
        slots[slot] = null;
      }
    }
  }

  @Override
  Tile page(int number) {
    Page page = slots[number & (slots.length - 1)];
    return page != null && page.number == number && page.serial == row.serial()
        ? page.tile
        : compute(number);
  }

  private Tile compute(int number) {
    Cancellation.check();
    if (serial != row.serial()) {
      serial = row.serial();
      rowLength = row.lengthOf(node);
      computed.clear();
      if (keepsAll) {
        makeRoom(0, (rowLength - 1) / pageLength);
      }
    }
    Page usurper = slots[number & (slots.length - 1)];
    if (usurper != null && computed.get(number)) {
      makeRoom(number, usurper.number);
    }
    int first = number * pageLength;
    Page page = slot(number & (slots.length - 1), pages.room(Math.min(pageLength, rowLength)));
    pages.compute(first, Math.min(pageLength, rowLength - first), page.tile);
    page.serial = serial;
    page.number = number;
    computed.set(number);
    spent.forEach(Source::free);
    return page.tile;
  }

  private Page slot(int slot, int room) {
    Page page = slots[slot];
    if (page == null || page.tile.length() < room) {
      scratch.count(page == null ? 0 : -page.tile.bytes());
      page = new Page(scratch.tile(node.type(), room));
      slots[slot] = page;
    }
    return page;
  }

  /** Makes room for two pages and all those between them. */
  private void makeRoom(int one, int other) {
    int span = Math.abs(one - other) + 1;
    if (span <= slots.length) {
      return;
    }
    @Nullable Page[] old = slots;
    slots = new Page[(int) Factors.ceilPowerOfTwo(span)];
    computed.clear();
    for (Page page : old) {
      if (page != null) {
        slots[page.number & (slots.length - 1)] = page;
        computed.set(page.number, page.serial == serial);
      }
    }
  }
}
