export const texts = {
  'session.tagline': ['Stateful data services on Kubernetes', 'Kubernetes 上的有状态数据服务平台'],
  'session.signIn': ['Sign in', '登录'],
  'session.signOut': ['Sign out', '退出登录'],
  'session.username': ['Username', '用户名'],
  'session.password': ['Password', '密码'],
  'session.signInWith': ['Sign in with {{provider}}', '通过 {{provider}} 登录'],
  'session.orPassword': ['or with a password', '或使用密码'],
  'session.refused.expired': [
    'This sign-in has expired, or began in another tab or browser. Try again.',
    '本次登录已过期，或是在其他标签页或浏览器中发起的。请重试。',
  ],
  'session.refused.denied': [
    'The sign-in was cancelled or refused at {{provider}}.',
    '登录在 {{provider}} 被取消或拒绝。',
  ],
  'session.refused.unavailable': [
    'Moorage cannot reach {{provider}}. Try again later, or use a password.',
    'Moorage 无法连接 {{provider}}。请稍后重试，或使用密码登录。',
  ],
  'session.refused.invalid': [
    'The answer from {{provider}} was not accepted. An admin can find the cause in the API’s log.',
    '{{provider}} 的响应未被接受。管理员可在 API 日志中查看原因。',
  ],
  'session.refused.unnamed': [
    '{{provider}} gave no usable username. Ask an admin to check the username claim.',
    '{{provider}} 未提供可用的用户名。请管理员检查用户名声明（claim）。',
  ],
  'session.refused.taken': [
    'Another Moorage user already has your username. Ask an admin for help.',
    '你的用户名已被另一个 Moorage 用户占用。请联系管理员。',
  ],
  'session.refused.disabled': [
    'Your Moorage user is disabled. Ask an admin to enable it.',
    '你的 Moorage 用户已被停用。请联系管理员启用。',
  ],
  'session.refused.limited': [
    'Too many sign-ins have failed. Try again in 15 minutes.',
    '登录失败次数过多。请 15 分钟后重试。',
  ],
  'level.viewer.hint': [
    'Sees clusters, charts, alerts, backups and history. No files, logs, terminal or credentials.',
    '可查看集群、图表、告警、备份和历史，但不能查看文件、日志、终端或凭据。',
  ],
  'people.title': ['People', '人员'],
  access: ['Access', '访问权限'],
  'account.of': ['Account of {{name}}', '{{name}} 的账户'],
} as const;
