export const texts = {
  'create.title': ['New cluster', '新建集群'],
  'create.confirm': ['Create cluster', '创建集群'],
  'create.identity': ['Basics', '基本信息'],
  'create.name.hint': ['Lower-case letters, digits and hyphens', '小写字母、数字和连字符'],
  'create.options': ['Access and data', '访问与数据'],
  'create.preset': ['Preset', '预设规格'],
  'create.pool': ['A separate {{pool}} pool', '独立的 {{pool}} 成员池'],
  'create.pool.final': ['It cannot be added or removed later.', '创建后无法再添加或移除。'],
  'create.storageClass': ['Storage class', '存储类'],
  'create.storageClass.default': ['The site’s default', '站点默认'],
  'create.leftBehind': [
    'A deleted cluster named {{name}} left volumes: {{volumes}}. Adopt them, delete them, or choose another name.',
    '已删除的同名集群 {{name}} 留下了存储卷：{{volumes}}。请接管或删除它们，或换一个名称。',
  ],
  'create.adopt': ['Adopt these volumes, with their data and credentials', '接管这些存储卷及其数据和凭据'],
} as const;
