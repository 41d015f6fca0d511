export const texts = {
  'fleet.title': ['Clusters', '集群'],
  'fleet.search': ['Search name, engine, node, label', '搜索名称、引擎、节点、标签'],
  'fleet.all': ['All', '全部'],
  'fleet.trouble': ['Needs attention', '需要关注'],
  'fleet.changing': ['Changing', '变更中'],
  'fleet.ready': ['Ready', '就绪'],
  'fleet.details': ['Details', '详情'],
  'fleet.none': ['No clusters yet', '还没有集群'],
  'fleet.none.hint': [
    'Clusters appear here as soon as they exist, whether they are made here, through the API, or with kubectl or Helm.',
    '无论是在控制台、通过 API，还是用 kubectl 或 Helm 创建，集群都会立即出现在这里。',
  ],
  'fleet.first': ['Create the first one', '创建第一个集群'],
  'fleet.noMatch': ['No cluster matches', '没有符合条件的集群'],
  'fleet.clear': ['Clear the filters', '清除筛选条件'],
} as const;
