import { element } from '../shell/element';
import type { Panel } from '../shell/panel';

/** Hands over whatever is dropped on the page or chosen with its buttons. Only `drop` can look inside a folder. */
export function acceptFiles(panel: Panel, open: (files: File[], drop?: DataTransfer) => void): void {
  for (const [label, webkitdirectory] of [['Choose files', false], ['Folder', true]] as const) {
    const chooser = element('input', { type: 'file', multiple: true, webkitdirectory, hidden: true });
    chooser.onchange = () => {
      if (chooser.files?.length) open([...chooser.files]);
      // Choosing the same file again, once it is mended, must count as a change.
      chooser.value = '';
    };
    panel.button(label, () => chooser.click()).after(chooser);
  }

  const showTarget = (on: boolean): boolean => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (showTarget(event.dataTransfer!.types.includes('Files'))) event.preventDefault();
  });
  addEventListener('dragleave', () => showTarget(false));
  addEventListener('drop', (event) => {
    event.preventDefault();
    showTarget(false);
    const drop = event.dataTransfer!;
    if (drop.files.length) open([...drop.files], drop);
  });
}
