import { useMemo, useState } from 'preact/hooks';
import { dataUrl } from '../../state/images.js';
import { Button, IconButton } from '../common/controls.jsx';
import { useApp, useFetched } from '../common/hooks.js';
import { BlankSlate, Note } from '../common/parts.jsx';
import { Sheet } from '../common/sheet.jsx';
import { clock } from '../words.js';

/** @param {{chatId: string}} props Empty for the window that is shown. */
export default function PictureSheet({ chatId }) {
  const { queries } = useApp();
  /** @type {import('../../state/fetched.js').Fetched<import('../../types.js').Attachment>} */
  const picture = useFetched(() => queries.ask('screenshot', chatId ? { chatId } : {}));
  const { data, at, isLoading, load } = picture;
  const url = useMemo(() => data && dataUrl(data), [data]);
  const [isZoomed, setZoomed] = useState(false);
  const retake = <IconButton icon="refresh" label="Take another" pending={isLoading} onClick={load} />;
  return (
    <Sheet title="Picture of Cursor" isFull tools={retake}>
      <div class="picture-sheet">
        <Note>{url && `Taken at ${clock(at)}; it does not update. Tap it to zoom.`}</Note>
        {url && (
          <Button class={isZoomed ? 'picture zoomed' : 'picture'} onClick={() => setZoomed(!isZoomed)}>
            <img src={url} alt="Cursor’s window" />
          </Button>
        )}
        <BlankSlate icon="screen" why={picture.blank('No picture could be taken')} />
      </div>
    </Sheet>
  );
}
