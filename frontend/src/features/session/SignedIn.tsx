import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Button, Form, Input } from 'antd';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, body } from '@/api/client';
import { keys } from '@/api/keys';
import type { Schemas } from '@/api/models';
import { Brand } from '@/app/Brand';
import { PreferenceButtons } from '@/app/PreferenceButtons';
import { Failure } from '@/ui/Loaded';
import { useMe } from './me';
import './session.css';

/** The form appears at whatever address was asked for, so that a link from an alert survives signing in. */
export function SignedIn({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const me = useMe();
  if (me.data) return children;
  if (me.data === undefined && !me.isFetched) return null;
  return (
    <main className="login">
      <title>{`${t('session.signIn')} · Moorage`}</title>
      <div className="panel stack">
        <Brand />
        <p className="muted">{t('session.tagline')}</p>
        {me.error && <Failure error={me.error} retry={me.refetch} />}
        <LoginForm />
      </div>
      <div className="row">
        <PreferenceButtons />
      </div>
    </main>
  );
}

function LoginForm() {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const login = useMutation({
    mutationFn: (credentials: Schemas['LoginInput']) => body(api.POST('/api/v1/login', { body: credentials })),
    gcTime: 0,
    onSuccess(me) {
      // What an earlier session read is out of date, and may be someone else's.
      cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== keys.me[0] });
      cache.setQueryData(keys.me, me);
    },
  });
  const rules = [{ required: true, message: t('required') }];
  return (
    <Form layout="vertical" requiredMark={false} onFinish={login.mutate}>
      <Form.Item name="username" label={t('session.username')} rules={rules}>
        <Input autoFocus autoComplete="username" />
      </Form.Item>
      <Form.Item name="password" label={t('session.password')} rules={rules}>
        <Input type="password" autoComplete="current-password" />
      </Form.Item>
      <div className="stack">
        {login.error && <Failure error={login.error} />}
        <Button type="primary" htmlType="submit" loading={login.isPending}>
          {t('session.signIn')}
        </Button>
      </div>
    </Form>
  );
}
