export const texts = {
  'session.tagline': ['Stateful data services on Kubernetes', 'Kubernetes 上的有状态数据服务平台'],
  'session.signIn': ['Sign in', '登录'],
  'session.signOut': ['Sign out', '退出登录'],
  'session.username': ['Username', '用户名'],
  'session.password': ['Password', '密码'],
} as const;
