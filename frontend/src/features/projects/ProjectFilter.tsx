import { Select } from 'antd';
import { useTranslation } from 'react-i18next';
import { useProjects } from '@/api/catalog';

export function ProjectFilter({ value, onChange }: { value: string; onChange: (project: string | undefined) => void }) {
  const { t } = useTranslation();
  const options = useProjects().data?.map(({ name }) => ({ value: name }));
  return (
    <Select
      className="filter"
      allowClear
      showSearch
      aria-label={t('project')}
      placeholder={t('projects.all')}
      options={options}
      value={value || undefined}
      onChange={onChange}
    />
  );
}
