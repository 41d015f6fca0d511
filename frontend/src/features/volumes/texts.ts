export const texts = {
  'volumes.section': ['Volumes', '存储卷'],
  'volumes.title': ['Retained volumes', '保留的存储卷'],
  'volumes.summary': [
    'Data that deleted clusters and removed members have left. It stays until someone deletes it on purpose.',
    '已删除的集群和已移除的成员留下的数据。除非有人主动删除，否则会一直保留。',
  ],
  'volumes.none': ['No retained volumes', '没有保留的存储卷'],
  'volumes.none.hint': ['Every volume is in use by a member.', '所有存储卷都在被成员使用。'],
  'volumes.leftBy': ['Left by', '来源'],
  'volumes.scaledIn': ['(scaled in)', '（已缩容）'],
  'volumes.deleted': ['(deleted)', '（已删除）'],
  'volumes.adopt': ['Adopt', '接管'],
  'volumes.delete': ['Delete {{name}}', '删除 {{name}}'],
  'volumes.delete.warning': [
    'The data that {{member}} left is destroyed. This cannot be undone.',
    '{{member}} 留下的数据将被销毁，且无法恢复。',
  ],
} as const;
