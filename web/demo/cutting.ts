// Cutting by hand: photographs and boxes wait their turn, and what they give goes into the sky.
import { BillowError, cutClouds, MAX_PICTURES, packClouds } from 'billow/cut';
import type { Box, CloudKind, Rejection } from 'billow/cut';
import { isSameFile, type CloudSet, type Entry } from './cloud-set.js';
import { listenForBoxes, showFindings, showPhotograph, showPick, showTiles } from './cutting-view.js';
import { element, say } from './elements.js';
import { listenForFiles } from './incoming-files.js';

/** Of the work on a photograph. The rest makes the shapes. */
const CUTTING_SHARE = 0.6;

function showProgress(share: number): void {
  (element('cut-progress') as HTMLProgressElement).value = share;
}

function tell(text: string, isFault = false): void {
  say('cut-note', text);
  element('cut-note').classList.toggle('fault', isFault);
}

class Cutting {
  #shown?: { file: File; isPainted: boolean; rejected: Rejection[] };
  #turn = Promise.resolve();
  #waiting = 0;

  constructor(
    private readonly set: CloudSet,
    private readonly onChange: (kind?: CloudKind) => void,
  ) {}

  open(file: File): void {
    this.#inTurn(file, () => (/\.billow$/i.test(file.name) ? this.#openSet(file) : this.#openPicture(file)));
  }

  /** In the photograph that is shown. */
  pick(box: Box): void {
    if (!this.#shown) return;
    const { file, isPainted } = this.#shown;
    this.#inTurn(file, () => (isPainted ? this.#openPicture(file) : this.#cut(file, box)));
  }

  /** The work throws what the visitor should be told. */
  #inTurn(file: File, work: () => Promise<void>): void {
    this.#setWaiting(this.#waiting + 1);
    this.#turn = this.#turn.then(async () => {
      showProgress(0);
      await work().catch((error: unknown) => {
        const isLoading = error instanceof BillowError && error.message.startsWith('cannot load');
        const fault = (error instanceof Error ? error.message : String(error)).replace(/^clouds\[\d+\]: /, '');
        tell(isLoading ? 'The cutter could not be loaded. Check your connection.' : `${file.name}: ${fault}.`, true);
      });
      showPick();
      showTiles(this.set.entries, (entry) => this.#inTurn(entry.file, () => this.#remove(entry)));
      this.#showFindings();
      this.#setWaiting(this.#waiting - 1);
    });
  }

  #setWaiting(count: number): void {
    this.#waiting = count;
    element('cutting').ariaBusy = String(count > 0);
  }

  #showFindings(): void {
    if (this.#shown) showFindings(this.#shown.file, this.set.entries, this.#shown.rejected, (box) => this.pick(box));
  }

  async #openSet(file: File): Promise<void> {
    await this.#add([{ file, set: new Uint8Array(await file.arrayBuffer()) }], 'heap');
  }

  async #openPicture(file: File): Promise<void> {
    const picture = await createImageBitmap(file).catch(() => {
      throw new Error('damaged, or not a picture that this browser reads; try a JPEG or a PNG');
    });
    const isPainted = showPhotograph(picture);
    this.#shown = { file, isPainted, rejected: [] };
    this.#showFindings();
    if (isPainted) {
      tell('Lighting it…');
      await this.#add([{ file, picture, box: [0, 0, 1, 1], set: await packClouds([{ picture: file }]) }], 'heap');
    } else {
      picture.close();
      await this.#cut(file);
    }
  }

  async #cut(file: File, pick?: Box): Promise<void> {
    tell(pick ? 'Cutting…' : 'Looking for clouds…');
    if (file === this.#shown?.file) showPick(pick);
    const { clouds, rejected, whyNone } = await cutClouds(file, {
      picks: pick && [pick],
      onProgress: (share) => showProgress(CUTTING_SHARE * share),
    });
    if (!pick) this.#shown = { file, isPainted: false, rejected };
    if (whyNone) throw new Error(`no cloud: ${whyNone}`);
    const entries: Entry[] = [];
    for (const cloud of clouds) {
      entries.push({ file, box: cloud.box, picture: cloud.picture, set: await packClouds([cloud]) });
      showProgress(CUTTING_SHARE + ((1 - CUTTING_SHARE) * entries.length) / (clouds.length + 1));
    }
    await this.#add(entries, clouds[0].kind);
  }

  async #add(entries: Entry[], kind: CloudKind): Promise<void> {
    const taken = await this.set.add(entries);
    if (taken) this.onChange(kind);
    if (taken < entries.length) {
      throw new Error(`${entries.length - taken} left out, as a set holds ${MAX_PICTURES}; take some out`);
    }
    const news = !entries[0].picture ? 'This set is' : taken > 1 ? `These ${taken} clouds are` : 'This cloud is';
    tell(`${news} in the sky. ${this.#shown ? 'Drag a box round another, or add' : 'Add'} more photographs.`);
  }

  async #remove(entry: Entry): Promise<void> {
    await this.set.remove(entry);
    if (entry.box && this.#shown && isSameFile(entry.file, this.#shown.file)) {
      this.#shown.rejected.push({ box: entry.box, reason: 'taken out by hand' });
    }
    this.onChange();
    tell(this.set.entries.length ? 'Taken out.' : 'The built-in clouds are back.');
  }
}

/** `onChange` hears when the sky has other clouds, and the kind of any new one. */
export function connectCutting(set: CloudSet, onChange: (kind?: CloudKind) => void): void {
  const cutting = new Cutting(set, onChange);
  const panel = element('cutting') as HTMLDetailsElement;
  panel.hidden = false;
  listenForFiles((file) => {
    panel.open = true;
    cutting.open(file);
  });
  listenForBoxes((box) => cutting.pick(box));
  element('save').addEventListener('click', () => {
    set.save();
    tell('Saved as clouds.billow, which a game loads. Drop it here to have these clouds again.');
  });
  addEventListener('beforeunload', (event) => {
    if (!set.isSaved) event.preventDefault();
  });
}
