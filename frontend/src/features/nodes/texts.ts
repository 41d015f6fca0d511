export const texts = {
  'nodes.title': ['Nodes', '节点'],
  'nodes.summary': [
    'What runs on each node, and what kubectl drain would meet there now.',
    '各节点上运行的成员，以及现在执行 kubectl drain 会遇到的情况。',
  ],
  'nodes.none': ['No site reports a node', '没有站点上报节点'],
  'nodes.empty': ['No member runs here.', '该节点上没有成员。'],
  'nodes.ready': ['Ready', '就绪'],
  'nodes.cordoned': ['Cordoned', '已禁止调度'],
  'nodes.lost': ['Lost', '失联'],
  'nodes.eviction': ['Eviction', '驱逐'],
  'nodes.allowed': ['Allowed', '允许'],
  'nodes.refused': ['Blocked', '受阻'],
  'nodes.free': ['Nothing blocks a drain', '可以排空'],
  'nodes.blocked_one': ['{{count}} member blocks a drain', '{{count}} 个成员阻止排空'],
  'nodes.blocked_other': ['{{count}} members block a drain', '{{count}} 个成员阻止排空'],
} as const;
