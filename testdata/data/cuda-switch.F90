module buffers
  real, allocatable :: work(:)
contains
  subroutine reserve
    allocate(work(100))
    !$acc enter data create(work)
  end subroutine
end module

subroutine clear
#ifdef __CUDA
  use buffers
#else
  real :: work(100)
#endif
  !$acc kernels present(work)
  work = 0
  !$acc end kernels
end subroutine

subroutine clear_with_model_switch
#ifdef MODEL_GPU
  use buffers
#else
  real :: work(100)
#endif
  !$acc kernels present(work)
  work = 0
  !$acc end kernels
end subroutine

subroutine clear_unless_pooled
#ifdef POOL
  use buffers
#else
  real :: work(100)
#endif
  !$acc kernels present(work) ! warning: not-present
  work = 0
  !$acc end kernels
end subroutine
