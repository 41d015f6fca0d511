import { FitAddon } from '@xterm/addon-fit';
import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Schemas } from '@/api/models';
import { MONOSPACE, palettes } from '@/app/palette';
import './terminal.css';

export type End = Schemas['TerminalEnd'] | 'lost';

/** Dark in either theme: the colours that programs print were chosen for a dark background. */
const THEME = { background: palettes.dark.page, foreground: palettes.dark.text };

/** One shell, for as long as the component lives. */
export function Screen({ address, onEnd }: { address: string; onEnd: (end: End) => void }) {
  const host = useRef<HTMLDivElement>(null);
  const ended = useEffectEvent(onEnd);

  useEffect(() => {
    if (!host.current) return;
    const terminal = new Terminal({ fontFamily: MONOSPACE, fontSize: 13, scrollback: 5000, theme: THEME });
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.open(host.current);
    // Tab belongs to the shell, so Shift+Tab is the keyboard's way out.
    terminal.attachCustomKeyEventHandler((event) => !(event.key === 'Tab' && event.shiftKey));

    const socket = new WebSocket(address);
    socket.binaryType = 'arraybuffer';
    const send = (frame: Schemas['TerminalInput'] | Schemas['TerminalResize']) => {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
    };
    const resize = () => {
      fit.fit();
      send({ type: 'resize', columns: terminal.cols, rows: terminal.rows });
    };
    let end: End = 'lost';
    socket.onopen = () => {
      resize();
      terminal.focus();
    };
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === 'string') end = JSON.parse(data) as Schemas['TerminalEnd'];
      else terminal.write(new Uint8Array(data));
    };
    socket.onclose = () => ended(end);
    terminal.onData((data) => send({ type: 'input', data }));
    const observer = new ResizeObserver(resize);
    observer.observe(host.current);

    return () => {
      observer.disconnect();
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      terminal.dispose();
    };
  }, [address]);

  return (
    <div className="screen" style={{ background: THEME.background }}>
      <div ref={host} />
    </div>
  );
}
