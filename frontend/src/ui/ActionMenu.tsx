import { EllipsisOutlined } from '@ant-design/icons';
import { Button, Dropdown, type ButtonProps, type MenuProps } from 'antd';
import { useRef } from 'react';

export function ActionMenu({
  label,
  items,
  ...look
}: { label: string; items: MenuProps['items'] } & Pick<ButtonProps, 'type' | 'size' | 'disabled'>) {
  const button = useRef<HTMLButtonElement>(null);
  const onClick: MenuProps['onClick'] = ({ domEvent }) => {
    // An item acts when Enter goes down. The rest of that keystroke would press whatever has the focus by then,
    // such as the Close button of the dialog that the item opened.
    domEvent.preventDefault();
    // The menu is about to go, so that dialog must return the focus to the button.
    button.current?.focus();
  };
  return (
    <Dropdown
      destroyOnHidden
      trigger={['click']}
      placement="bottomRight"
      disabled={look.disabled}
      menu={{ items, onClick }}
    >
      <Button {...look} ref={button} icon={<EllipsisOutlined />} aria-label={label} aria-haspopup="menu" />
    </Dropdown>
  );
}
