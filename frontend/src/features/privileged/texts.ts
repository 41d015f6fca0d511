/** These load with their components. */
export const texts = {
  'privileged.title': ['Privileges of {{name}}', '{{name}} 的特权'],
  'privileged.allow': ['Allow privileged pods in this project', '允许此项目运行特权 Pod'],
  'privileged.warning': [
    'A privileged pod has root on its node, with all of the node’s disks and the data of other projects on them. Whoever can create a pod in this namespace, or open a terminal in such a pod, can take over the node. Keep the project for engines that need it, and grant it only to people whom you trust with the nodes.',
    '特权 Pod 拥有所在节点的 root 权限，可访问节点的全部磁盘及其上其他项目的数据。凡是能在此命名空间创建 Pod，或能在此类 Pod 中打开终端的人，都可以控制节点。请仅将此项目用于确有需要的引擎，并只授权给可以托付节点的人。',
  ],
  'privileged.engine': [
    '{{engine}} runs privileged pods. Only a platform admin may create or change it, and only in a privileged project.',
    '{{engine}} 需要运行特权 Pod。只有平台管理员可以创建或修改，且只能位于特权项目中。',
  ],
  'privileged.notAdmin': ['You are not a platform admin.', '你不是平台管理员。'],
  'privileged.notProject': [
    '{{name}} is not privileged. Change that under Projects, or choose another project.',
    '{{name}} 不是特权项目。请在“项目”页面修改，或选择其他项目。',
  ],
} as const;
