/** These load with their components. */
export const texts = {
  'devices.title': ['Devices', '设备'],
  'devices.device': ['Device', '设备'],
  'devices.hint': [
    'Each device gets one member, which takes all of it. A device with a partition or a file system is left alone.',
    '每个设备对应一个成员，并由其独占。已有分区或文件系统的设备不会被使用。',
  ],
  'devices.change.title': ['Devices of {{name}}', '{{name}} 的设备'],
  'devices.change.intro': [
    'A device that you take off the list is wiped, once its data has moved to the others.',
    '从列表中移除的设备，会在其数据迁移到其他设备之后被清空。',
  ],
  'devices.unfinished': ['Give each node its name, and at least one device.', '请为每个节点填写名称和至少一个设备。'],
  'devices.node': ['Node {{number}}', '节点 {{number}}'],
  'devices.of': ['Devices of node {{number}}', '节点 {{number}} 的设备'],
  'devices.paths': ['One on each line, such as /dev/sdb', '每行一个，例如 /dev/sdb'],
  'devices.add': ['Add a node', '添加节点'],
  'devices.remove': ['Remove node {{number}}', '移除节点 {{number}}'],
  'devices.none': ['No device has been reported yet', '尚未上报任何设备'],
  'device.Probing': ['Probing', '探测中'],
  'device.Refused': ['Refused', '已拒绝'],
  'device.Accepted': ['Accepted', '已接受'],
  'device.InUse': ['In use', '使用中'],
  'device.Releasing': ['Releasing', '释放中'],
  'device.Cleaning': ['Cleaning', '清理中'],
} as const;
