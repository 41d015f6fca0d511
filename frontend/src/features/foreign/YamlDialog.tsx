import { useQueryClient, type QueryKey } from '@tanstack/react-query';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SideBySide } from '@/editor/SideBySide';
import { written } from '@/features/create/yaml';
import { YamlView } from '@/features/create/YamlView';
import { ChangeView } from '@/features/plans/ChangeView';
import { PlanDialog, type Terms } from '@/features/plans/PlanDialog';
import type { Fields } from '@/forms/Fields';
import { fieldsOver } from '@/forms/over';
import type { Values } from '@/forms/values';
import './foreign.css';

interface Props extends Pick<ComponentProps<typeof PlanDialog>, 'title' | 'confirm' | 'paths' | 'onClose'> {
  start: Values;
  /** For a new object: the heading of its fields. */
  creates?: string;
  /** Controls above the text, which edit the same manifest. */
  above?: (fields: Fields) => ReactNode;
  /** What else the write depends on. */
  context?: string;
  /** What the manifest still lacks, if it cannot be sent yet. */
  lacking?: (manifest: Values) => string | undefined;
  /** Read again before the dialog closes: the next one must not open on the generation that was just replaced. */
  outdates?: QueryKey;
  send: (manifest: Values, terms: Terms) => Promise<object>;
  onDone?: (manifest: Values) => void;
}

/** A whole manifest as text, over the API's dry run of it. */
export function YamlDialog({ start, creates, above, context, lacking, outdates, send, onDone, ...dialog }: Props) {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const [opened] = useState(start);
  const [manifest, setManifest] = useState(opened);
  const [broken, setBroken] = useState(false);
  const untouched = !creates && manifest === opened;
  const awaiting = broken ? t('create.mend') : untouched ? t('plan.noInput') : lacking?.(manifest);
  return (
    <PlanDialog
      {...dialog}
      wide
      input={awaiting ? null : { manifest, context }}
      awaiting={awaiting}
      form={(refused) => {
        const error = awaiting ? null : refused;
        return (
          <>
            <div inert={broken}>{above?.(fieldsOver(manifest, setManifest, error))}</div>
            <div className="manifest">
              <YamlView
                manifest={manifest}
                error={error}
                onChange={(read) => {
                  setBroken(read === null);
                  if (read) setManifest(read);
                }}
              />
            </div>
          </>
        );
      }}
      send={async (terms) => {
        const answer = await send(manifest, terms);
        if (outdates && !terms.dryRun) await cache.invalidateQueries({ queryKey: outdates });
        return answer;
      }}
      show={(plan) => (
        <>
          <ChangeView plan={plan} creates={creates} />
          {!creates && plan.changed && (
            <details className="panel manifest-diff">
              <summary>{t('foreign.diff')}</summary>
              <SideBySide
                path="manifest.yaml"
                before={{ title: t('foreign.before'), text: written(opened) }}
                after={{ title: t('foreign.after'), text: written(manifest) }}
              />
            </details>
          )}
        </>
      )}
      onDone={() => onDone?.(manifest)}
    />
  );
}
