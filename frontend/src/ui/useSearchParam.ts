import { useSearchParams } from 'react-router';

/** State that lives in the URL, so that a view can be reloaded and shared. The empty string means unset. */
export function useSearchParam(name: string): [string, (value: string | undefined) => void] {
  const [params, setParams] = useSearchParams();
  const set = (value: string | undefined) => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  };
  return [params.get(name) ?? '', set];
}
