/** These load with their components. */
export const texts = {
  'tree.owned': ['What it owns', '拥有的对象'],
  'tree.unowned': ['Labelled as its own, with no owner', '带有其标签但没有属主的对象'],
  'tree.unowned.hint': ['Kubernetes does not delete these with it.', 'Kubernetes 不会随之删除这些对象。'],
  'tree.goes': ['What goes', '将被删除'],
  'tree.stays': ['What stays', '将会保留'],
  'tree.more': ['Show {{count}} more', '显示其余 {{count}} 项'],
} as const;
