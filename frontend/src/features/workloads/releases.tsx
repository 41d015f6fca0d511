/** Canary and blue-green releases of a Deployment. */

import { Button, Checkbox } from 'antd';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import type { Schemas } from '@/api/models';
import { LiveStatus } from '@/features/cluster/Signs';
import { Advanced } from '@/features/create/Advanced';
import { Cards } from '@/features/create/Cards';
import { FieldValue } from '@/features/plans/FieldValue';
import type { Terms } from '@/features/plans/PlanDialog';
import { NumberField } from '@/forms/Fields';
import { fieldsOver } from '@/forms/over';
import { difference, pruned } from '@/forms/tree';
import type { Values } from '@/forms/values';
import { sentence } from '@/i18n/format';
import { Facts, Panel } from '@/ui/Page';
import type { Tone } from '@/ui/Status';
import { Time } from '@/ui/Time';
import { useWorkload } from './context';
import { changesOf, specOf } from './draft';
import { OrderDialog, paramsOf, type Closable } from './orders';
import { ImageField } from './PodPanels';
import { atWorkload, useRevisions, WORKLOAD } from './reads';
import { schemaOf } from './shapes';

type Release = Schemas['ReleaseView'];

const STRATEGIES: Release['strategy'][] = ['Canary', 'BlueGreen'];

/** With a release, it changes that one. Its fields are then still sent as they differ from the old pods'. */
export function ReleaseDialog({ release, onClose }: Closable & { release?: Release }) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const [opened] = useState(() => pruned({ spec: workload.spec }));
  const [manifest, setManifest] = useState<Values>(() =>
    release ? pruned({ spec: { ...workload.spec, ...release.spec }, replicas: release.replicas }) : opened,
  );
  const [strategy, setStrategy] = useState(release?.strategy ?? 'Canary');
  const spec = difference(specOf(opened), specOf(manifest));
  const replicas = strategy === 'Canary' && typeof manifest.replicas === 'number' ? manifest.replicas : undefined;
  const asked = { strategy, replicas, spec };

  const form = (error: Error | null) => (
    <div className="stack">
      {!release && (
        <Cards
          label={t('release.strategy')}
          value={strategy}
          onChange={(chosen) => setStrategy(chosen as Release['strategy'])}
          options={STRATEGIES.map((value) => ({
            value,
            title: t(`release.${value}`),
            description: t(`release.${value}.hint`),
          }))}
        />
      )}
      <div className="columns">
        <ImageField manifest={manifest} error={error} onChange={setManifest} />
        {strategy === 'Canary' && (
          <NumberField
            fields={fieldsOver(manifest, setManifest, error)}
            path="replicas"
            label={t('release.replicas')}
            placeholder="1"
          />
        )}
      </div>
      <Advanced
        hint={t('release.advanced')}
        schema={schemaOf(['command', 'args', 'env'], t)}
        manifest={manifest}
        error={error}
        onChange={(edited) => setManifest({ ...manifest, spec: edited })}
      />
    </div>
  );
  const send = (terms: Terms) => {
    const sent = { ...asked, token: terms.token, note: terms.note };
    return body(api.PUT(`${WORKLOAD}/release`, { params: paramsOf(workload, terms), body: sent }));
  };
  return (
    <OrderDialog
      wide
      withNote
      title={t(release ? 'release.change.title' : 'release.title', { name: workload.metadata.name })}
      confirm={t(release ? 'change.apply' : 'release.start')}
      input={release !== undefined || Object.keys(spec).length > 0 || workload.filesPending ? asked : null}
      awaiting={t('release.awaiting')}
      paths={['spec.image', 'replicas']}
      form={form}
      send={send}
      onClose={onClose}
    />
  );
}

const TONES: Record<Release['phase'], Tone> = {
  Starting: 'busy',
  Failed: 'bad',
  Ready: 'good',
  Switched: 'good',
  Promoting: 'busy',
  Promoted: 'good',
  Aborting: 'warn',
};

/** Each dialog outlives the panel, which goes as soon as the release has ended. */
export function ReleasePanel() {
  const { t } = useTranslation();
  const { workload, stale, operates } = useWorkload();
  const [order, setOrder] = useState<{ verb: 'change' | 'promote' | 'finish' | 'abort'; release: Release }>();
  const { release } = workload;
  const close = () => setOrder(undefined);

  const running = useRevisions(workload, Boolean(release)).data?.find(({ current }) => current)?.files;

  function differences({ spec }: Release) {
    const lines = changesOf(pruned(workload.spec), pruned({ ...workload.spec, ...spec })).map(
      ({ field, before, after }) => (
        <div key={field} className="mono breakable">
          {field}: <FieldValue value={before} unset={t('plan.none')} /> →{' '}
          <strong>
            <FieldValue value={after} unset={t('plan.none')} />
          </strong>
        </div>
      ),
    );
    return lines.length > 0 && lines;
  }

  function otherFiles({ files }: Release) {
    const paths = Object.keys(difference(running ?? files, files));
    return paths.length > 0 && <code>{paths.join(', ')}</code>;
  }

  function buttons(shown: Release) {
    const { phase } = shown;
    const late = phase === 'Promoting' || phase === 'Promoted';
    const verb = late ? 'finish' : 'promote';
    return (
      <>
        {['Starting', 'Failed', 'Ready'].includes(phase) && (
          <Button size="small" onClick={() => setOrder({ verb: 'change', release: shown })}>
            {t('release.change')}
          </Button>
        )}
        {!late && (
          <Button danger size="small" onClick={() => setOrder({ verb: 'abort', release: shown })}>
            {t('release.abort')}
          </Button>
        )}
        <Button
          type="primary"
          size="small"
          disabled={!['Ready', 'Switched', 'Promoted'].includes(phase)}
          onClick={() => setOrder({ verb, release: shown })}
        >
          {t(`release.${verb}`)}
        </Button>
      </>
    );
  }

  return (
    <>
      {release && (
        <Panel title={t(`release.${release.strategy}.title`)} actions={operates && buttons(release)}>
          <Facts
            items={[
              [
                t('state'),
                <LiveStatus key="state" stale={stale} tone={TONES[release.phase]}>
                  {t(`release.${release.phase}`)}
                </LiveStatus>,
              ],
              [t('fleet.details'), release.phase !== 'Ready' && sentence(release.message)],
              [t('release.pods'), t('workloads.count.ready', { ready: release.ready, wanted: release.replicas })],
              [t('release.differences'), differences(release)],
              [t('release.files'), otherFiles(release)],
              [t('release.service'), release.service && <code>{release.service}</code>],
              [t('who'), release.author],
              [t('when'), <Time key="when" value={release.createdAt} />],
              [t('note'), release.note || null],
            ]}
          />
        </Panel>
      )}
      {order?.verb === 'abort' ? (
        <AbortDialog onClose={close} />
      ) : order?.verb === 'change' ? (
        <ReleaseDialog release={order.release} onClose={close} />
      ) : (
        order && <PromoteDialog verb={order.verb} release={order.release} onClose={close} />
      )}
    </>
  );
}

function PromoteDialog({ verb, release, onClose }: Closable & { verb: 'promote' | 'finish'; release: Release }) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  const [hold, setHold] = useState(false);
  const form = () => (
    <Checkbox checked={hold} onChange={({ target }) => setHold(target.checked)}>
      {t('release.hold')}
    </Checkbox>
  );
  const path = atWorkload(workload);
  return (
    <OrderDialog
      title={t(`release.${verb}.title`, { name: path.name })}
      intro={t(verb === 'finish' ? 'release.finish.intro' : `release.promote.${release.strategy}`)}
      confirm={t(`release.${verb}`)}
      input={{ hold }}
      form={release.strategy === 'BlueGreen' && release.phase === 'Ready' ? form : undefined}
      send={(terms) =>
        body(api.POST(`${WORKLOAD}/release/promote`, { params: paramsOf(workload, terms), body: { hold } }))
      }
      onClose={onClose}
    />
  );
}

function AbortDialog({ onClose }: Closable) {
  const { t } = useTranslation();
  const { workload } = useWorkload();
  return (
    <OrderDialog
      danger
      title={t('release.abort.title', { name: workload.metadata.name })}
      intro={t('release.abort.intro')}
      confirm={t('release.abort')}
      dismiss={t('work.goOn')}
      send={(terms) => body(api.POST(`${WORKLOAD}/release/abort`, { params: paramsOf(workload, terms) }))}
      onClose={onClose}
    />
  );
}
