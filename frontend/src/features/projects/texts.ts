export const texts = {
  'projects.title': ['Projects', '项目'],
  'projects.summary': ['A project is a team’s namespace on one site.', '项目是一个团队在某个站点上的命名空间。'],
  'projects.all': ['All projects', '全部项目'],
  'projects.new': ['New project', '新建项目'],
  'projects.create': ['Create project', '创建项目'],
  'projects.privileges': ['Privileges', '特权'],
  'projects.privileged': ['privileged', '特权项目'],
  'projects.description': ['Description', '描述'],
  'projects.name.hint': ['Also the name of its Kubernetes namespace', '同时也是其 Kubernetes 命名空间的名称'],
  'projects.exists': ['There is already a project of this name', '已存在同名项目'],
  'projects.none': ['No projects yet', '还没有项目'],
  'projects.none.hint': [
    'Every cluster lives in a project, so this is the first thing to create.',
    '每个集群都属于一个项目，请先创建项目。',
  ],
} as const;
