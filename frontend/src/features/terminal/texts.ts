export const texts = {
  'terminal.title': ['A shell in {{name}}', '进入 {{name}} 的 Shell'],
  'terminal.hint': [
    'Its files are under /config and its data under /data. Opening a terminal is audited.',
    '配置文件位于 /config，数据位于 /data。打开终端会记入审计日志。',
  ],
  'terminal.open': ['Open a terminal', '打开终端'],
  'terminal.again': ['Open a new one', '重新打开'],
  'terminal.close': ['Close', '关闭'],
  'terminal.leave': ['Shift+Tab leaves the terminal', '按 Shift+Tab 可移出终端'],
  'terminal.exited': ['The shell ended with code {{code}}', 'Shell 已退出，退出码 {{code}}'],
  'terminal.lost': ['The connection was lost, or the container is not running', '连接已中断，或容器未在运行'],
} as const;
