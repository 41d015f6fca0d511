/** These load with their component. */
export const texts = {
  'pod.Ready': ['Ready', '就绪'],
  'pod.NotReady': ['Not ready', '未就绪'],
  'pod.Pending': ['Pending', '等待中'],
  'pod.Terminating': ['Terminating', '终止中'],
  'pod.Succeeded': ['Succeeded', '成功'],
  'pod.Failed': ['Failed', '失败'],
  'pod.restarts': ['Restarts', '重启次数'],
} as const;
