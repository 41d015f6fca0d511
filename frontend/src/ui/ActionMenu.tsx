import { EllipsisOutlined } from '@ant-design/icons';
import { Button, Dropdown, type ButtonProps, type MenuProps } from 'antd';
import { useRef } from 'react';

export function ActionMenu({
  label,
  items,
  ...look
}: { label: string; items: MenuProps['items'] } & Pick<ButtonProps, 'type' | 'size' | 'disabled'>) {
  const button = useRef<HTMLButtonElement>(null);
  return (
    <Dropdown
      destroyOnHidden
      trigger={['click']}
      placement="bottomRight"
      disabled={look.disabled}
      // The menu is about to go, so a dialog that it opens must return the focus to the button.
      menu={{ items, onClick: () => button.current?.focus() }}
    >
      <Button {...look} ref={button} icon={<EllipsisOutlined />} aria-label={label} aria-haspopup="menu" />
    </Dropdown>
  );
}
