"""Starts the adapter. The rest of it is in modules, which are compiled in advance."""

import nimarena_load


def __getattr__(name: str) -> object:
    """Let a pickle that was made by running the bot's file find its classes here."""
    return nimarena_load.find_in_bot(name)


# A worker that multiprocessing spawns runs this file too, under another name.
nimarena_load.install()
if __name__ == "__main__":
    import nimarena_serve

    nimarena_serve.main()
